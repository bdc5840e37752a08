package store

import (
	"fmt"
	"math"

	"github.com/sojourner-mc/sojourner/internal/sqlite"
)

// row takes the columns of a result from left to right, and keeps the first thing that is wrong with them.
type row struct {
	*sqlite.Statement
	next int
	err  error
}

// each visits the rows of a query until one is rejected.
func (f *File) each(query string, visit func(*row)) error {
	statement, err := f.conn.Prepare(query)
	if err != nil {
		return err
	}
	defer statement.Close()
	r := &row{Statement: statement}
	for r.Next() {
		r.next = 0
		if visit(r); r.err != nil {
			return r.err
		}
	}
	return r.Err()
}

func (r *row) reject(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// rejectColumn rejects the value that was taken last.
func (r *row) rejectColumn(why string) {
	r.reject("%s %.40q %s", r.Columns()[r.next-1], r.Column(r.next-1).Bytes(), why)
}

func (r *row) take() sqlite.Value {
	r.next++
	return r.Column(r.next - 1)
}

func (r *row) text() string { return string(r.take().Bytes()) }
func (r *row) flag() bool   { return r.int() != 0 }

// int is 0 for NULL.
func (r *row) int() int32 {
	switch value := r.take(); value.Type() {
	case sqlite.Null:
		return 0
	case sqlite.Integer:
		if n := value.Int(); n >= math.MinInt32 && n <= math.MaxInt32 {
			return int32(n)
		}
	}
	r.rejectColumn("is not a whole number of 32 bits")
	return 0
}

// after takes a number that must be one more than the last.
func (r *row) after(last int) int32 {
	n := r.int()
	if int(n) != last+1 {
		r.rejectColumn(fmt.Sprint("should be ", last+1))
	}
	return n
}

// lookUp takes an ID and finds it in a list. It is nil for NULL.
func lookUp[T any](r *row, list []*T) *T {
	switch id := r.int(); {
	case id == 0:
	case id > 0 && int(id) <= len(list):
		return list[id-1]
	default:
		r.rejectColumn("does not exist")
	}
	return nil
}
