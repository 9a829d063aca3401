package embed

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"runtime/debug"
	"slices"

	"github.com/edsrzf/mmap-go"

	"ecc/core/model/catalog"
	"ecc/core/model/wordpiece"
	"ecc/internal/config"
)

// The static table is one file, used in place. Its layout, little-endian, is:
//
//	magic
//	uint32   the CRC-32 of all that follows the header
//	uint32   the number of rows
//	uint32   the vocabulary's size in bytes
//	rows     for each word piece, a float32 scale and an int8 a dimension
//	a wordpiece.Vocabulary
const (
	staticMagic = "eccstat1"
	headerBytes = len(staticMagic) + 12
	rowBytes    = 4 + dimensions
)

// maxStaticPieces bounds a hook's work when a whole file is pasted into a prompt.
const maxStaticPieces = 512

var little = binary.LittleEndian

type static struct {
	checksum   uint32
	body       []byte
	vocabulary wordpiece.Vocabulary
	damaged    func(why string) error
}

var statics catalog.Cache[*static]

// Static returns the static model, or an error that says how to get it.
// It maps the table and reads only the rows that a text needs.
func Static(cfg config.Config) (Model, error) {
	model, err := loadStatic(cfg)
	if err != nil {
		return nil, err
	}
	return model, nil
}

// VerifyStatic reads the whole table and reports whether it is as it was written.
func VerifyStatic(cfg config.Config) error {
	model, err := loadStatic(cfg)
	if err == nil && crc32.ChecksumIEEE(model.body) != model.checksum {
		return model.damaged("its checksum is wrong")
	}
	return err
}

func loadStatic(cfg config.Config) (*static, error) {
	if !cfg.Embed {
		return nil, ErrOff
	}
	if err := catalog.Static.Check(cfg.ModelsDir); err != nil {
		return nil, err
	}
	table := catalog.Static.Files[0]
	path := catalog.Static.Path(cfg.ModelsDir, table)
	return statics.Get(path, func() (*static, error) {
		model := &static{damaged: func(why string) error { return catalog.Static.Damaged(cfg.ModelsDir, table, why) }}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		data, err := mmap.Map(file, mmap.RDONLY, 0)
		if err != nil {
			return nil, model.damaged("it cannot be mapped: " + err.Error())
		}
		if err := model.parse(data); err != nil {
			return nil, errors.Join(err, data.Unmap())
		}
		return model, nil
	})
}

func (m *static) parse(data []byte) error {
	if len(data) < headerBytes || string(data[:len(staticMagic)]) != staticMagic {
		return m.damaged("it is not a table of this version of ecc")
	}
	header := data[len(staticMagic):]
	rows, vocabulary := int(little.Uint32(header[4:])), int(little.Uint32(header[8:]))
	if want := headerBytes + rows*rowBytes + vocabulary; len(data) != want {
		return m.damaged(fmt.Sprintf("it has %d bytes, not %d", len(data), want))
	}
	m.checksum, m.body = little.Uint32(header), data[headerBytes:]
	m.vocabulary = m.body[rows*rowBytes:]
	return nil
}

// encodeStatic lays out a table of one weighted vector a word piece.
func encodeStatic(vocabulary wordpiece.Vocabulary, vectors [][]float32) []byte {
	body := make([]byte, 0, len(vectors)*rowBytes+len(vocabulary))
	for _, vector := range vectors {
		scale := math.SmallestNonzeroFloat32
		for _, x := range vector {
			scale = max(scale, math.Abs(float64(x))/math.MaxInt8)
		}
		body = little.AppendUint32(body, math.Float32bits(float32(scale)))
		for _, x := range vector {
			body = append(body, byte(int8(math.Round(float64(x)/scale))))
		}
	}
	body = append(body, vocabulary...)
	table := []byte(staticMagic)
	for _, field := range []uint32{crc32.ChecksumIEEE(body), uint32(len(vectors)), uint32(len(vocabulary))} {
		table = little.AppendUint32(table, field)
	}
	return append(table, body...)
}

func (m *static) Name() string  { return fmt.Sprintf("static-%08x", m.checksum) }
func (*static) Dimensions() int { return dimensions }

func (m *static) Embed(texts []string) (vectors [][]float32, err error) {
	// The table is not read in advance, so damage shows here: as an offset out
	// of range, or as a fault if the file was cut short under its mapping.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			vectors, err = nil, m.damaged("part of it cannot be read")
		}
	}()
	for _, text := range texts {
		vectors = append(vectors, m.embed(text))
	}
	return vectors, nil
}

func (m *static) embed(text string) []float32 {
	ids := m.vocabulary.Encode(text, maxStaticPieces)
	if len(ids) == 0 {
		ids = []int{wordpiece.Unknown} // A zero vector would have no direction to compare.
	}
	sum := make([]float32, dimensions)
	for slices.Sort(ids); len(ids) > 0; {
		row := m.body[ids[0]*rowBytes:][:rowBytes]
		count, _ := slices.BinarySearch(ids, ids[0]+1)
		ids = ids[count:]
		// Repeats count less and less, or code would be all brackets and keywords.
		scale := math.Float32frombits(little.Uint32(row)) * float32(math.Sqrt(float64(count)))
		for i, x := range row[4:] {
			sum[i] += scale * float32(int8(x))
		}
	}
	normalise(sum)
	return sum
}
