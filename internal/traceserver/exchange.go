package traceserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"net/url"
	"time"

	"github.com/sojourner-mc/sojourner/internal/text"
)

// A redirect would turn an upload into a GET, and could carry the token elsewhere.
var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// exchange makes a request, a POST if it has a body. It waits for as long as bytes move or the server pulses.
func (c *Client) exchange(ctx context.Context, address string, body *io.SectionReader, receive func(io.Reader) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.patience, func() { cancel(fmt.Errorf("no answer within %v", c.patience)) })
	defer watchdog.Stop()
	alive := func() { watchdog.Reset(c.patience) }
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		Got1xxResponse: func(int, textproto.MIMEHeader) error { alive(); return nil },
	})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return c.failure(err)
	}
	request.Close = true // a command makes one request
	request.Header.Set("Prefer", preferProcessing)
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	if body != nil {
		request.Method, request.ContentLength, request.Body = http.MethodPost, body.Size(), io.NopCloser(watched{body, alive})
		request.Header.Set("Expect", "100-continue") // so that a refusal comes before the bytes go
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return c.failure(cmp.Or(context.Cause(ctx), err))
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusCreated {
		var r refusal
		if decodeInto(&r)(io.LimitReader(response.Body, 4<<10)) != nil || r.Text == "" {
			return c.failure(fmt.Errorf("it answered %s", response.Status))
		}
		return inputErrorf("%s", escapeLines(r.Text))
	}
	if err := receive(watched{response.Body, alive}); err != nil {
		return c.failure(cmp.Or(context.Cause(ctx), err))
	}
	return nil
}

func (c *Client) failure(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	return inputErrorf("cannot use %s: %s.\nCheck that 'sojourner trace serve' runs there.", c.base, text.Escape(err.Error()))
}

// watched tells of each read.
type watched struct {
	io.Reader
	progress func()
}

func (w watched) Read(p []byte) (int, error) {
	defer w.progress()
	return w.Reader.Read(p)
}
