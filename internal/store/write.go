package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/sqlite"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// Write stores traces at path, in place of any store that is there. If it fails, that store stays.
func Write(path string, traces []*trace.Trace) error {
	return replace(path, func(draft Draft) error {
		if err := fill(draft.Name(), traces); err != nil {
			return unwritable(path, err)
		}
		return nil
	})
}

// batchSize is how many events one statement inserts. Within a statement, SQLite need not seek the table's end.
const batchSize = 100

func fill(path string, traces []*trace.Trace) (err error) {
	conn, err := sqlite.Open(context.Background(), path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	// A draft needs no journal, and is synced when it is published.
	err = conn.Exec(fmt.Sprintf("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
		applicationID, schemaVersion, schema))
	if err != nil {
		return err
	}
	w := writer{}
	for _, table := range tables {
		if w[table], err = prepareInsert(conn, table, 1); err != nil {
			return err
		}
	}
	batches, err := prepareInsert(conn, "events", batchSize)
	if err != nil {
		return err
	}
	for i, t := range traces {
		w.names(int64(i+1), t)
		w.sources(int64(i+1), t)
		batched := len(t.Events) / batchSize * batchSize
		insertEvents(batches, batchSize, int64(i+1), t.Events[:batched])
		insertEvents(w["events"], 1, int64(i+1), t.Events[batched:])
	}
	for _, table := range tables {
		if err := cmp.Or(batches.Err(), w[table].Err()); err != nil {
			return err
		}
	}
	return conn.Exec("COMMIT")
}

func prepareInsert(conn *sqlite.Conn, table string, rows int) (inserter, error) {
	all, err := conn.Prepare("SELECT * FROM " + table)
	if err != nil {
		return inserter{}, err
	}
	defer all.Close()
	row := "(?" + strings.Repeat(", ?", len(all.Columns())-1) + ")"
	// OR FAIL spares SQLite the work of being able to undo each row.
	insert, err := conn.Prepare("INSERT OR FAIL INTO " + table + " VALUES " + row + strings.Repeat(", "+row, rows-1))
	return inserter{insert}, err
}

// writer holds an inserter for each table.
type writer map[string]inserter

func (w writer) names(id int64, t *trace.Trace) {
	w["traces"].int(id).text(t.Program).optional(t.Failure.Kind).optional(t.Failure.Exception).optional(t.Failure.Message).
		flag(t.Truncated).int(int64(len(t.Events))).Run()
	for i, arg := range t.Args {
		w["args"].int(id).int(int64(i + 1)).text(arg).Run()
	}
	for _, thread := range t.Threads {
		w["threads"].int(id).id(thread.ID).text(thread.Name).flag(thread.Daemon).Run()
	}
	for _, o := range t.Objects {
		w["objects"].int(id).id(o.ID).text(o.Class).text(o.Name).Run()
	}
	for _, m := range t.Members {
		w["members"].int(id).id(m.ID).optional(m.Class).text(m.Name).optional(m.Signature).
			flag(m.Static).flag(m.Volatile).flag(m.Final).flag(m.Library).text(m.String()).Run()
	}
	for _, p := range t.Places {
		w["places"].int(id).id(p.ID).text(p.Class).text(p.Method).optional(p.File).id(int32(p.Line)).
			flag(p.Library).optional(p.Path()).text(p.String()).Run()
	}
}

func (w writer) sources(id int64, t *trace.Trace) {
	for _, path := range slices.Sorted(maps.Keys(t.Sources)) {
		source := t.Sources[path]
		if source == nil {
			continue
		}
		w["sources"].int(id).text(path).text(source.File).Run()
		for i, line := range source.Lines {
			w["source_lines"].int(id).text(path).int(int64(i + 1)).text(line).Run()
		}
	}
}

func insertEvents(insert inserter, rows int, id int64, events []trace.Event) {
	var none struct {
		trace.Object
		trace.Place
		trace.Member
		trace.Thread
	}
	for i := range events {
		e := &events[i]
		insert.int(id).id(e.ID).text(e.Kind.String()).id(cmp.Or(e.Object, &none.Object).ID).id(e.Thread.ID).
			id(cmp.Or(e.Place, &none.Place).ID).id(e.Call).id(cmp.Or(e.Member, &none.Member).ID)
		if usesElement(e) {
			insert.Int(int64(e.Index))
		} else {
			insert.id(e.Index)
		}
		insert.optional(e.Value).id(cmp.Or(e.Ref, &none.Object).ID).id(cmp.Or(e.Peer, &none.Thread).ID).
			flag(e.Library).optional(jsonArray(e.Causes))
		if (i+1)%rows == 0 {
			insert.Run()
		}
	}
}

func usesElement(e *trace.Event) bool {
	return e.Object != nil && e.Member == nil && (e.Kind == trace.Read || e.Kind == trace.Write || e.Kind == trace.Next)
}

// jsonArray is "" for no IDs.
func jsonArray(ids []int32) string {
	if len(ids) == 0 {
		return ""
	}
	array := make([]byte, 0, 64)
	for _, id := range ids {
		array = strconv.AppendInt(append(array, ','), int64(id), 10)
	}
	array[0] = '['
	return string(append(array, ']'))
}

// inserter gives a row's columns in the order of the schema.
type inserter struct{ *sqlite.Statement }

func (in inserter) int(n int64) inserter   { return inserter{in.Int(n)} }
func (in inserter) text(s string) inserter { return inserter{in.Text(s)} }

func (in inserter) flag(set bool) inserter {
	if set {
		return in.int(1)
	}
	return in.int(0)
}

// id stores 0 as NULL.
func (in inserter) id(n int32) inserter {
	if n == 0 {
		return inserter{in.Null()}
	}
	return in.int(int64(n))
}

// optional stores "" as NULL.
func (in inserter) optional(s string) inserter {
	if s == "" {
		return inserter{in.Null()}
	}
	return in.text(s)
}
