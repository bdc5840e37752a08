package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/sqlite"
	"github.com/sojourner-mc/sojourner/internal/text"
)

// Table receives the result of a query: the names of its columns, then each row.
type Table interface {
	Columns(names []string) error
	// Row is given nil, a json.Number or a string for each column, and may keep them.
	Row(cells []any) error
}

// LimitRows makes it an error for a query to ask for more columns, or to build a value of more than size bytes.
func (f *File) LimitRows(columns, size int32) { f.conn.LimitRows(columns, size) }

// Query runs one statement of the user's, which can only read.
func (f *File) Query(sql string, table Table) error {
	statement, err := f.conn.Prepare(sql)
	if err != nil {
		return f.queryError(sql, err)
	}
	defer statement.Close()
	columns, more := statement.Columns(), statement.Next()
	if err := statement.Err(); err != nil {
		return f.queryError(sql, err)
	}
	if err := table.Columns(columns); err != nil {
		return err
	}
	for ; more; more = statement.Next() {
		cells := make([]any, len(columns))
		for i := range cells {
			cells[i] = cell(statement.Column(i))
		}
		if err := table.Row(cells); err != nil {
			return err
		}
	}
	return f.queryError(sql, statement.Err())
}

func cell(value sqlite.Value) any {
	switch value.Type() {
	case sqlite.Null:
		return nil
	case sqlite.Integer, sqlite.Real:
		return json.Number(strings.Replace(string(value.Bytes()), "Inf", "9e999", 1)) // as SQLite's own JSON has it
	case sqlite.Blob:
		return fmt.Sprintf("x'%x'", value.Bytes())
	}
	return string(value.Bytes())
}

func (f *File) queryError(sql string, err error) error {
	mistake, ok := errors.AsType[*sqlite.Error](err)
	switch {
	case !ok:
		return err
	case mistake.Corrupt():
		return f.damaged(err)
	case mistake.Forbidden():
		return inputErrorf("a query can only read the trace, and this one would do more.\nUse SELECT, or work on a copy with the sqlite3 program.")
	}
	const advice = "For the tables and views, run: SELECT name FROM sqlite_master\nFor the columns of one: PRAGMA table_info(history)"
	message := text.Escape(mistake.Message)
	offset := mistake.Offset
	if table, missing := strings.CutPrefix(mistake.Message, "no such table: "); missing && strings.Count(sql, table) == 1 {
		offset = strings.Index(sql, table) // SQLite gives no place for this one
	}
	if mistake.Message == "incomplete input" {
		offset = len(strings.TrimRight(sql, " \t\r\n"))
	}
	if offset < 0 || offset > len(sql) {
		return inputErrorf("bad SQL: %s.\n%s", message, advice)
	}
	line, column, excerpt := locate(sql, offset)
	return inputErrorf("bad SQL at line %d, column %d: %s.\n%s\n%s", line, column, message, excerpt, advice)
}

// locate finds a byte of a text, and shows the part of its line around it over a caret.
func locate(sql string, offset int) (line, column int, excerpt string) {
	const around = 36
	before := []rune(sql[strings.LastIndexByte(sql[:offset], '\n')+1 : offset])
	rest, _, _ := strings.Cut(sql[offset:], "\n")
	after := []rune(rest)
	left := text.Escape(string(before[max(0, len(before)-around):]))
	right := text.Escape(string(after[:min(len(after), around)]))
	return strings.Count(sql[:offset], "\n") + 1, len(before) + 1, fmt.Sprintf("  %s%s\n  %*s^", left, right, len([]rune(left)), "")
}
