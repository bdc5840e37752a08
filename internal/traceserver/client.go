package traceserver

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/store"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// IsURL tells a server's address from a file's name.
func IsURL(place string) bool { return strings.Contains(place, "://") }

// Client talks to a server. Its errors are *verdict.InputError, and safe for a terminal.
type Client struct {
	// base is the URL up to the routes, and id the store that the URL named, if any.
	base, id, token string
	// patience is how long the server may give no sign of life.
	patience time.Duration
}

// NewClient takes the URL of a server, or of a store on it.
func NewClient(address, token string) (*Client, error) {
	u, err := url.Parse(address)
	switch {
	case err == nil && u.User != nil:
		return nil, inputErrorf("a trace server's URL holds no user or password.\nPut the token in %s.", TokenVariable)
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.RawQuery != "" || u.Fragment != "":
		return nil, inputErrorf("%s is not the URL of a trace server.\nUse one such as http://127.0.0.1:7878.", text.Escape(address))
	}
	prefix, id, _ := strings.Cut(strings.TrimRight(u.EscapedPath(), "/")+"/", storesRoute+"/")
	if id = strings.TrimSuffix(id, "/"); id != "" && !validID(id) {
		return nil, inputErrorf("%s is not the URL of a store.\nSee those with: sojourner trace list URL", text.Escape(address))
	}
	return &Client{base: u.Scheme + "://" + u.Host + strings.TrimSuffix(prefix, "/"), id: id, token: token, patience: 3 * time.Second}, nil
}

// NamesStore reports whether the URL was that of a store.
func (c *Client) NamesStore() bool { return c.id != "" }

// URL is the address of a store on the server.
func (c *Client) URL(id string) string { return c.base + storesRoute + "/" + url.PathEscape(id) }

// Upload sends the store at path, and returns its URL once the server has it on disk.
func (c *Client) Upload(ctx context.Context, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", c.failure(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", c.failure(err)
	}
	var entry Entry
	if err := c.exchange(ctx, c.base+storesRoute, io.NewSectionReader(file, 0, info.Size()), decodeInto(&entry)); err != nil {
		return "", err
	}
	if !validID(entry.ID) || entry.Bytes != info.Size() {
		return "", c.failure(errStranger)
	}
	return c.URL(entry.ID), nil
}

// List returns the server's stores, oldest first.
func (c *Client) List(ctx context.Context) ([]Entry, error) {
	var all listing
	if err := c.exchange(ctx, c.base+storesRoute, nil, decodeInto(&all)); err != nil {
		return nil, err
	}
	if all.Stores == nil {
		return nil, c.failure(errStranger)
	}
	return all.Stores, nil
}

// Download copies the store that the URL named.
func (c *Client) Download(ctx context.Context, w io.Writer) error {
	return c.askStore(ctx, "", nil, copyInto(w))
}

// Query runs SQL on the store that the URL named.
func (c *Client) Query(ctx context.Context, sql string, table store.Table) error {
	var result queryResult
	if err := c.askStore(ctx, "/query", io.NewSectionReader(strings.NewReader(sql), 0, int64(len(sql))), decodeInto(&result)); err != nil {
		return err
	}
	if len(result.Columns) == 0 {
		return c.failure(errStranger)
	}
	err := table.Columns(result.Columns)
	for _, cells := range result.Rows {
		if err == nil && len(cells) != len(result.Columns) {
			err = c.failure(errStranger)
		}
		if err != nil {
			break
		}
		err = table.Row(cells)
	}
	return err
}

// Analyze returns what a built-in analyzer finds in the store that the URL named. A number of 0 means every trace.
func (c *Client) Analyze(ctx context.Context, name string, include []string, number int) (string, error) {
	var answer strings.Builder
	parameters := url.Values{"include": include, "trace": {strconv.Itoa(number)}}
	err := c.askStore(ctx, "/analyses/"+url.PathEscape(name)+"?"+parameters.Encode(), nil, copyInto(&answer))
	return escapeLines(answer.String()), err
}

func (c *Client) askStore(ctx context.Context, route string, body *io.SectionReader, receive func(io.Reader) error) error {
	if !c.NamesStore() {
		return inputErrorf("%s names a server, not one of its stores.\nSee their URLs with: sojourner trace list %[1]s", c.base)
	}
	return c.exchange(ctx, c.URL(c.id)+route, body, receive)
}

var errStranger = errors.New("its answer is not a trace server's")

func decodeInto(value any) func(io.Reader) error {
	return func(r io.Reader) error {
		const most = 256 << 20
		decoder := json.NewDecoder(io.LimitReader(r, most))
		decoder.UseNumber()
		if decoder.Decode(value) != nil {
			return errStranger
		}
		return nil
	}
}

func copyInto(w io.Writer) func(io.Reader) error {
	return func(r io.Reader) error {
		_, err := io.Copy(w, r)
		return err
	}
}

func escapeLines(lines string) string {
	each := strings.Split(lines, "\n")
	for i := range each {
		each[i] = text.Escape(each[i])
	}
	return strings.Join(each, "\n")
}
