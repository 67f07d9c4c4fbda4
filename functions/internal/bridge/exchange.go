package bridge

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/version"
	"github.com/aedifica/aedifica/functions/internal/wire"
)

const maxAnswerBytes = 32 << 20

// newHTTPClient follows no redirect, which would carry the key or a firm's data elsewhere.
func newHTTPClient() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// Assistants call tools in parallel; the default of 2 would reconnect for most of them.
	transport.MaxIdleConnsPerHost = 32
	return &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// answer is what came of one request.
type answer struct {
	// status is 0 where no whole answer came, and cause says why.
	status int
	header http.Header
	body   []byte
	cause  error
	// sent is false only if the server cannot have seen the request.
	sent bool
}

// send makes one request, with the credential or as a stranger.
func (b *Bridge) send(ctx context.Context, method, path string, body []byte, withKey bool) answer {
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	request, err := http.NewRequestWithContext(ctx, method, b.address+path, bytes.NewReader(body))
	if err != nil {
		return answer{cause: err}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "aedifica/"+version.Number)
	if key := b.settings.Key.Value; withKey && key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
		if secret := b.settings.SigningSecret.Value; secret != "" {
			timestamp := strconv.FormatInt(time.Now().Unix(), 10)
			request.Header.Set(wire.TimestampHeader, timestamp)
			request.Header.Set(wire.SignatureHeader, wire.Sign(secret, timestamp, body))
		}
	}
	response, err := b.client.Do(request)
	if err != nil {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err
		}
		return answer{cause: err, sent: connected.Load()}
	}
	defer func() { _ = response.Body.Close() }()
	if body, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, maxAnswerBytes)); err != nil {
		return answer{cause: err, sent: true}
	}
	return answer{status: response.StatusCode, header: response.Header, body: body, sent: true}
}

// coded reads an error of Aedifica's own. Its code is empty for any other text.
func coded(text []byte) fault.Body {
	var body fault.Body
	if json.Unmarshal(text, &body) != nil || body.Error.Message == "" {
		return fault.Body{}
	}
	return body
}

// retryAfter reads the header as seconds or as a date.
func (a answer) retryAfter() time.Duration {
	value := a.header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}

// blocked reports a refusal by something in front of Aedifica, whose own refusals are coded.
func (a answer) blocked() bool {
	return (a.status == http.StatusUnauthorized || a.status == http.StatusForbidden) && coded(a.body).Error.Code == ""
}

// explain says why an answer is not the one that was wanted, and what to check.
func (b *Bridge) explain(a answer) *fault.Error {
	failure := &fault.Error{Code: fault.Unavailable, RetryAfter: a.retryAfter()}
	own := coded(a.body).Error
	switch {
	case a.status == 0:
		failure.Text = msgUnreachable.With(b.address, a.cause.Error(), b.settings.URL.From)
	case own.Code == fault.Unauthenticated && b.settings.Key.Value != "":
		failure.Code, failure.Text = own.Code, msgBadKey.With(b.settings.Key.From, own.Message)
	case own.Code != "":
		failure.Code, failure.Text = own.Code, msgServerSaid.With(own.Message)
	case a.blocked():
		failure.Text = msgBlocked.With(b.address, a.status)
	case a.status/100 == 3:
		failure.Text = msgRedirected.With(b.address, b.settings.URL.From)
	case a.status == http.StatusTooManyRequests:
		failure.Code, failure.Text = fault.RateLimited, msgServerFailing.With(b.address, a.status)
	case a.status >= http.StatusInternalServerError:
		failure.Text = msgServerFailing.With(b.address, a.status)
	default:
		failure.Text = msgNotAedifica.With(b.address, a.status, b.settings.URL.From)
	}
	return failure
}
