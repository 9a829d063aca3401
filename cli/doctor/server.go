package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"ecc"
)

// checkServer shakes hands with `ecc mcp` and asks it for the brief. It sends the three messages itself,
// because linking the MCP library would slow the start of every command.
func checkServer(ctx context.Context) Check {
	var version string
	err := withProbe(ctx, func(ctx context.Context, p probe) error {
		server := p.command(ctx, "ecc", "mcp")
		in, inErr := server.StdinPipe()
		out, outErr := server.StdoutPipe()
		if err := errors.Join(inErr, outErr, server.Start()); err != nil {
			return fmt.Errorf("the server did not start: %w", err)
		}
		defer func() { _, _ = in.Close(), server.Wait() }() // The replies are all that counts.
		replies := json.NewDecoder(out)
		hello, err := exchange(in, replies, `{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": `+
			`{"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "ecc-doctor", "version": "1"}}}`)
		if err != nil {
			return fmt.Errorf("the handshake failed: %w", err)
		}
		version = hello.Get("serverInfo.version").String()
		brief, err := exchange(in, replies, `{"jsonrpc": "2.0", "method": "notifications/initialized"}`,
			`{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "recall"}}`)
		if err != nil {
			return fmt.Errorf("the recall tool failed: %w", err)
		}
		if !strings.Contains(brief.Raw, probeTask) {
			return fmt.Errorf("the recall tool gave no brief: %s", brief.Raw)
		}
		return nil
	})
	switch {
	case err != nil:
		return failed("mcp", err, reinstall)
	case version != ecc.Version:
		return warned("mcp", fmt.Sprintf("the ecc on PATH is %s, and this one is %s", version, ecc.Version), reinstall)
	}
	return passed("mcp", "the handshake and the recall tool work")
}

// exchange sends messages, of which the last is a request, and returns its result.
func exchange(server io.Writer, replies *json.Decoder, messages ...string) (gjson.Result, error) {
	if _, err := fmt.Fprintln(server, strings.Join(messages, "\n")); err != nil {
		return gjson.Result{}, err
	}
	var reply json.RawMessage
	if err := replies.Decode(&reply); err != nil {
		return gjson.Result{}, err
	}
	result := gjson.GetBytes(reply, "result")
	if !result.Exists() {
		return result, fmt.Errorf("the reply was %s", reply)
	}
	return result, nil
}
