package sqlite

import (
	"strings"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"
)

// Statement is compiled SQL. Its parameters are given from left to right.
// It keeps its first failure for Err, and does nothing more after that.
type Statement struct {
	conn   *Conn
	handle uintptr
	bound  int32
	err    error
}

// Prepare compiles a single statement.
func (c *Conn) Prepare(sql string) (*Statement, error) {
	if at := strings.IndexByte(sql, 0); at >= 0 {
		return nil, &Error{lib.SQLITE_ERROR, "a NUL character", at}
	}
	s, end, err := c.prepareFirst(sql)
	if err != nil {
		return nil, err
	}
	if s == nil {
		return nil, &Error{lib.SQLITE_ERROR, "there is no statement", -1}
	}
	if next, _, err := c.prepareFirst(sql[end:]); next != nil || err != nil {
		if next != nil {
			next.Close()
		}
		s.Close()
		return nil, &Error{lib.SQLITE_ERROR, "only one statement can be run", len(sql) - len(strings.TrimLeft(sql[end:], "; \t\r\n"))}
	}
	return s, nil
}

// prepareFirst returns no statement for a text of spaces, semicolons and comments.
func (c *Conn) prepareFirst(sql string) (s *Statement, end int, err error) {
	results := c.tls.Alloc(2 * pointerSize)
	defer c.tls.Free(2 * pointerSize)
	text, tail := c.text(sql), results+uintptr(pointerSize)
	if err := c.check(lib.Xsqlite3_prepare_v2(c.tls, c.db, text, -1, results, tail)); err != nil {
		return nil, 0, err
	}
	if handle := libc.AtomicLoadPUintptr(results); handle != 0 {
		s = &Statement{conn: c, handle: handle}
		c.statements[s] = true
	}
	return s, int(libc.AtomicLoadPUintptr(tail) - text), nil
}

// Close frees the statement.
func (s *Statement) Close() {
	lib.Xsqlite3_finalize(s.conn.tls, s.handle) // it only repeats the last step's result
	delete(s.conn.statements, s)
}

// Err is the first failure.
func (s *Statement) Err() error { return s.err }

func (s *Statement) note(code int32) {
	if code != lib.SQLITE_OK && s.err == nil {
		s.err = s.conn.check(code)
	}
}

// Int gives the next parameter.
func (s *Statement) Int(n int64) *Statement {
	s.bound++
	s.note(lib.Xsqlite3_bind_int64(s.conn.tls, s.handle, s.bound, n))
	return s
}

// Text gives the next parameter, which may hold any bytes.
func (s *Statement) Text(text string) *Statement {
	const copyIt = ^uintptr(0) // SQLITE_TRANSIENT
	s.bound++
	s.note(lib.Xsqlite3_bind_text64(s.conn.tls, s.handle, s.bound, s.conn.text(text), uint64(len(text)), copyIt, lib.SQLITE_UTF8))
	return s
}

// Null gives the next parameter.
func (s *Statement) Null() *Statement {
	s.bound++
	s.note(lib.Xsqlite3_bind_null(s.conn.tls, s.handle, s.bound))
	return s
}

// Run executes a statement that has no result, and readies it for new parameters.
func (s *Statement) Run() {
	s.Next()
	lib.Xsqlite3_reset(s.conn.tls, s.handle)
	s.bound = 0
}

// Next moves to the next row, if there is one.
func (s *Statement) Next() bool {
	if s.err != nil {
		return false
	}
	code := lib.Xsqlite3_step(s.conn.tls, s.handle)
	s.note(code)
	return code == lib.SQLITE_ROW
}

// Columns names the result's columns.
func (s *Statement) Columns() []string {
	names := make([]string, lib.Xsqlite3_column_count(s.conn.tls, s.handle))
	for i := range names {
		names[i] = libc.GoString(lib.Xsqlite3_column_name(s.conn.tls, s.handle, int32(i)))
	}
	return names
}

// Column is a value of the current row, counting from 0. It lasts until the next row.
func (s *Statement) Column(i int) Value {
	return Value{s.conn.tls, lib.Xsqlite3_column_value(s.conn.tls, s.handle, int32(i))}
}

// Value is one cell of a row.
type Value struct {
	tls    *libc.TLS
	handle uintptr
}

// Type is how a Value is stored.
type Type int32

// The types.
const (
	Integer Type = lib.SQLITE_INTEGER
	Real    Type = lib.SQLITE_FLOAT
	Text    Type = lib.SQLITE_TEXT
	Blob    Type = lib.SQLITE_BLOB
	Null    Type = lib.SQLITE_NULL
)

// Type must be asked before Bytes, which may convert the value.
func (v Value) Type() Type { return Type(lib.Xsqlite3_value_type(v.tls, v.handle)) }

// Int is 0 for NULL.
func (v Value) Int() int64 { return lib.Xsqlite3_value_int64(v.tls, v.handle) }

// Bytes is the value as text, and empty for NULL. It lasts as long as the Value.
func (v Value) Bytes() []byte {
	if text := lib.Xsqlite3_value_text(v.tls, v.handle); text != 0 {
		return libc.GoBytes(text, int(lib.Xsqlite3_value_bytes(v.tls, v.handle)))
	}
	return nil
}
