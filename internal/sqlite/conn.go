// Package sqlite calls SQLite's own interface, as modernc.org/sqlite translates it to Go. That
// module's database/sql driver cannot stop a query after its first row, nor say where a mistake lies.
package sqlite

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"unsafe"

	"modernc.org/libc"
	"modernc.org/libc/sys/types"
	lib "modernc.org/sqlite/lib"
)

// Conn is an open database, for one goroutine at a time.
type Conn struct {
	tls *libc.TLS
	db  uintptr
	ctx context.Context
	// scratch is memory outside Go's heap, in which text is handed over.
	scratch     uintptr
	scratchSize int
	statements  map[*Statement]bool
}

// Error is SQLite's account of a failure.
type Error struct {
	code    int32
	Message string
	// Offset is the byte of the SQL at which the mistake lies, or -1.
	Offset int
}

func (e *Error) Error() string { return e.Message }

// Forbidden reports whether the statement would have done more than read.
func (e *Error) Forbidden() bool { return e.code == lib.SQLITE_AUTH || e.code == lib.SQLITE_READONLY }

// Corrupt reports whether the fault is in the file.
func (e *Error) Corrupt() bool { return e.code == lib.SQLITE_CORRUPT || e.code == lib.SQLITE_NOTADB }

// contexts holds each connection's context by its handle, which is all that a callback can be given.
var contexts sync.Map

var initialize = sync.OnceFunc(func() {
	lib.PatchIssue199() // as the module's driver does, for arm64
	tls := libc.NewTLS()
	defer tls.Close()
	lib.Xsqlite3_initialize(tls) // a failure shows again when a file is opened
})

// Open opens an existing file for writing. Once ctx is done, statements fail with its cause.
func Open(ctx context.Context, path string) (*Conn, error) {
	return open(ctx, path, "", lib.SQLITE_OPEN_READWRITE)
}

// OpenReadOnly is Open for a connection that can change nothing: not the file, nor any other, nor a setting.
func OpenReadOnly(ctx context.Context, path string) (*Conn, error) {
	parameters := "immutable=1" // or else reading could leave files beside it
	for _, journal := range Journals(path) {
		if _, err := os.Stat(journal); err == nil {
			parameters = ""
		}
	}
	c, err := open(ctx, path, parameters, lib.SQLITE_OPEN_READONLY)
	if err != nil {
		return nil, err
	}
	lib.Xsqlite3_limit(c.tls, c.db, lib.SQLITE_LIMIT_ATTACHED, 0)
	lib.Xsqlite3_set_authorizer(c.tls, c.db, callback(authorizeReading), 0)
	return c, nil
}

// Journals names the files in which SQLite may keep changes to a database.
func Journals(path string) []string { return []string{path + "-journal", path + "-wal"} }

func open(ctx context.Context, path, parameters string, mode int32) (*Conn, error) {
	const instructionsBetweenPolls = 5000
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	initialize()
	c := &Conn{tls: libc.NewTLS(), ctx: ctx, statements: map[*Statement]bool{}}
	uri := url.URL{Scheme: "file", Path: path, RawQuery: parameters}
	handle := c.tls.Alloc(pointerSize)
	code := lib.Xsqlite3_open_v2(c.tls, c.text(uri.String()), handle, mode|lib.SQLITE_OPEN_URI|lib.SQLITE_OPEN_NOMUTEX, 0)
	c.db = libc.AtomicLoadPUintptr(handle)
	c.tls.Free(pointerSize)
	if err := c.check(code); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	contexts.Store(c.db, ctx)
	lib.Xsqlite3_progress_handler(c.tls, c.db, instructionsBetweenPolls, callback(pollContext), c.db)
	return c, nil
}

func pollContext(_ *libc.TLS, db uintptr) (stop int32) {
	if ctx, ok := contexts.Load(db); ok && ctx.(context.Context).Err() != nil {
		return 1
	}
	return 0
}

// LimitRows makes it an error to ask for more columns, or to build a value of more than size bytes.
func (c *Conn) LimitRows(columns, size int32) {
	lib.Xsqlite3_limit(c.tls, c.db, lib.SQLITE_LIMIT_COLUMN, columns)
	lib.Xsqlite3_limit(c.tls, c.db, lib.SQLITE_LIMIT_LENGTH, size)
}

// Exec runs statements that have no parameters.
func (c *Conn) Exec(sql string) error {
	return c.check(lib.Xsqlite3_exec(c.tls, c.db, c.text(sql), 0, 0, 0))
}

// Close closes the connection and its statements.
func (c *Conn) Close() error {
	for s := range c.statements {
		s.Close()
	}
	contexts.Delete(c.db)
	err := c.check(lib.Xsqlite3_close(c.tls, c.db))
	libc.Xfree(c.tls, c.scratch)
	c.tls.Close()
	return err
}

func (c *Conn) check(code int32) error {
	switch code {
	case lib.SQLITE_OK, lib.SQLITE_ROW, lib.SQLITE_DONE:
		return nil
	case lib.SQLITE_INTERRUPT:
		return context.Cause(c.ctx)
	}
	return &Error{code, libc.GoString(lib.Xsqlite3_errmsg(c.tls, c.db)), int(lib.Xsqlite3_error_offset(c.tls, c.db))}
}

// text makes a C string, which lasts until the next is made.
func (c *Conn) text(s string) uintptr {
	if len(s) >= c.scratchSize {
		libc.Xfree(c.tls, c.scratch)
		c.scratchSize = 2*len(s) + 1
		if c.scratch = libc.Xmalloc(c.tls, types.Size_t(c.scratchSize)); c.scratch == 0 {
			panic("out of memory")
		}
	}
	bytes := libc.GoBytes(c.scratch, len(s)+1)
	bytes[copy(bytes, s)] = 0
	return c.scratch
}

const pointerSize = int(unsafe.Sizeof(uintptr(0)))

// callback is a top-level function as the translated code calls it.
func callback[F any](function F) uintptr { return *(*uintptr)(unsafe.Pointer(&function)) }
