package onnx

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// The element types of onnx.proto's TensorProto.
const (
	float32Type = 1
	int8Type    = 3
	int64Type   = 7
)

const (
	irVersion     = 8
	opsetVersion  = 17
	runtimeDomain = "com.microsoft" // ONNX Runtime's own operators
)

// A message is an encoded protocol buffer. The field numbers in this file are those of onnx.proto.
type message []byte

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}

func (m message) number(field protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

// A Value names an input, a constant or an operator's result. The empty one leaves out an optional input.
type Value string

// A Graph is a model being written. The same calls always give the same bytes.
type Graph struct {
	body   message
	values int
}

// An Attribute is a setting of an operator.
type Attribute message

// Int returns an attribute whose value is an integer.
func Int(name string, value int) Attribute {
	const typeInt = 2
	return Attribute(message{}.text(1, name).number(3, value).number(20, typeInt))
}

// Float returns an attribute whose value is a float.
func Float(name string, value float32) Attribute {
	const typeFloat = 1
	m := protowire.AppendTag(message{}.text(1, name), 2, protowire.Fixed32Type)
	return Attribute(message(protowire.AppendFixed32(m, math.Float32bits(value))).number(20, typeFloat))
}

func (g *Graph) newValue() Value {
	g.values++
	return Value("v" + strconv.Itoa(g.values))
}

// Input declares one row of integers, of any length.
func (g *Graph) Input(name string) Value {
	shape := message{}.bytes(1, message{}.number(1, 1)).bytes(1, message{}.text(2, "length"))
	g.declare(11, name, message{}.number(1, int64Type).bytes(2, shape))
	return Value(name)
}

func (g *Graph) declare(field protowire.Number, name string, tensorType message) {
	g.body = g.body.bytes(field, message{}.text(1, name).bytes(2, message{}.bytes(1, tensorType)))
}

// Constant stores data in g.
func Constant[T float32 | int8 | int64](g *Graph, data []T, shape ...int) Value {
	var tensor message
	for _, size := range shape {
		tensor = tensor.number(1, size)
	}
	element := float32Type
	switch any(data).(type) {
	case []int8:
		element = int8Type
	case []int64:
		element = int64Type
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, data) // T has a fixed size.
	name := g.newValue()
	g.body = g.body.bytes(5, tensor.number(2, element).text(8, string(name)).bytes(9, raw))
	return name
}

// Apply adds an operator, such as "Add" or "com.microsoft.Gelu", and returns its result.
func (g *Graph) Apply(operator string, inputs ...Value) Value {
	return g.ApplyWith(operator, nil, inputs...)
}

// ApplyWith is Apply for an operator that has attributes.
func (g *Graph) ApplyWith(operator string, attributes []Attribute, inputs ...Value) Value {
	result := g.newValue()
	g.addNode(operator, attributes, inputs, result)
	return result
}

func (g *Graph) addNode(operator string, attributes []Attribute, inputs []Value, result Value) {
	var node message
	for _, input := range inputs {
		node = node.text(1, string(input))
	}
	operator, isRuntimes := strings.CutPrefix(operator, runtimeDomain+".")
	node = node.text(2, string(result)).text(4, operator)
	for _, attribute := range attributes {
		node = node.bytes(5, attribute)
	}
	if isRuntimes {
		node = node.text(7, runtimeDomain)
	}
	g.body = g.body.bytes(1, node)
}

// Finish makes result, which is of float32, the output of that name, and returns the model's file.
func (g *Graph) Finish(output string, result Value) []byte {
	g.addNode("Identity", nil, []Value{result}, Value(output))
	g.declare(12, output, message{}.number(1, float32Type))
	return message{}.number(1, irVersion).
		bytes(7, g.body.text(2, output)).
		bytes(8, message{}.number(2, opsetVersion)).
		bytes(8, message{}.text(1, runtimeDomain).number(2, 1))
}
