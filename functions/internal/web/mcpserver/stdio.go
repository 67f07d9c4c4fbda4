package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/logs"
	"github.com/aedifica/aedifica/functions/internal/ops"
	"github.com/aedifica/aedifica/functions/internal/web"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

// ServeStdio speaks MCP on in and out until in ends and its calls are answered.
func ServeStdio(ctx context.Context, toolbox wire.Toolbox, version string, in io.Reader, out io.Writer) error {
	server := newServer(version, func(ctx context.Context) (context.Context, wire.Toolbox) {
		ctx, _ = logs.NewRequest(ctx)
		return ctx, toolbox
	})
	screened, toSDK := io.Pipe()
	pipe := &stdio{out: out}
	go func() { toSDK.CloseWithError(pipe.forward(in, toSDK)) }()
	err := server.Run(ctx, &mcp.IOTransport{Reader: screened, Writer: pipe})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// stdio stands between the streams and the SDK, so that a bad line costs one answer and not the connection.
type stdio struct {
	mu  sync.Mutex
	out io.Writer
	// unanswered counts calls. The server sends nothing but answers, one in each Write.
	unanswered atomic.Int64
}

func (s *stdio) Write(answer []byte) (int, error) {
	defer s.unanswered.Add(-1)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.out.Write(answer)
}

func (s *stdio) Close() error { return nil }

func (s *stdio) forward(in io.Reader, toSDK io.Writer) error {
	lines := bufio.NewReaderSize(in, web.MaxBodyBytes+len("\r\n"))
	for {
		line, err := lines.ReadSlice('\n')
		if line = bytes.TrimSpace(line); len(line) > 0 {
			if err := s.pass(line, errors.Is(err, bufio.ErrBufferFull), toSDK); err != nil {
				return err
			}
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		if err != nil {
			// The SDK would drop the calls under way.
			for end := time.Now().Add(2 * ops.Deadline); s.unanswered.Load() > 0 && time.Now().Before(end); {
				time.Sleep(time.Millisecond)
			}
			return err
		}
	}
}

func (s *stdio) pass(line []byte, cut bool, toSDK io.Writer) error {
	var (
		request *jsonrpc.Request
		refused *refusal
	)
	if cut || len(line) > web.MaxBodyBytes {
		refused = refuse(line, jsonrpc.CodeInvalidRequest, web.ErrTooLarge(), fault.Audience{})
	} else {
		request, refused = screen(line, fault.Audience{})
	}
	if refused != nil || (request != nil && request.IsCall()) {
		s.unanswered.Add(1)
	}
	to := toSDK
	if refused != nil {
		// A refusal is strings and numbers; bytes that are not UTF-8 are replaced.
		line, _ = json.Marshal(refused, jsontext.AllowInvalidUTF8(true))
		to = s
	}
	_, err := to.Write(append(bytes.Clone(line), '\n'))
	return err
}
