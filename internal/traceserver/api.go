// Package traceserver collects trace stores over HTTP, and holds the client that talks to it.
// docs/traces.md describes the routes, which are a released interface.
package traceserver

import (
	"fmt"
	"strings"
	"time"

	"github.com/sojourner-mc/sojourner/internal/store"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// TokenVariable is the environment variable that holds the token, for server and client alike.
const TokenVariable = "SOJOURNER_TRACE_TOKEN"

const (
	storesRoute = "/v1/traces"
	// preferProcessing, in a Prefer header, asks for "102 Processing" while the server works.
	preferProcessing = "processing"
)

func validID(id string) bool {
	const alphabet, longest = "-_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", 100
	return id != "" && len(id) <= longest && strings.Trim(id, alphabet) == ""
}

// Entry is one search's store.
type Entry struct {
	ID       string          `json:"id"`
	Received time.Time       `json:"received"`
	Bytes    int64           `json:"bytes"`
	Traces   []store.Summary `json:"traces"`
	// Error says why a file in the server's folder cannot be read.
	Error string `json:"error,omitempty"`
}

type listing struct {
	Stores []Entry `json:"stores"`
}

type queryResult struct {
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
}

// refusal is a request that the server did not meet.
type refusal struct {
	status int
	Text   string `json:"error"`
}

func (r *refusal) Error() string { return r.Text }

func refusef(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

func inputErrorf(format string, args ...any) error {
	return &verdict.InputError{Text: fmt.Sprintf(format, args...)}
}
