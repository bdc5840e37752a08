package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sojourner-mc/sojourner/internal/analyze"
	"github.com/sojourner-mc/sojourner/internal/trace"
)

// eachRow is a Table that ignores the heading.
type eachRow func(cells []any)

func (eachRow) Columns([]string) error  { return nil }
func (f eachRow) Row(cells []any) error { f(cells); return nil }

func rows(t *testing.T, path, sql string) string {
	t.Helper()
	var lines []string
	must(t, opened(t, path).Query(sql, eachRow(func(cells []any) { lines = append(lines, strings.TrimSpace(fmt.Sprintln(cells...))) })))
	return strings.Join(lines, "; ")
}

func TestViews(t *testing.T) {
	path := stored(t, sample())
	for sql, want := range map[string]string{
		"SELECT id, method, receiver, arguments, ended, outcome, result FROM calls": "3 Cart.add cart 3 8 return cart",
		"SELECT kind, variable, value, at FROM accesses":                            "read Cart.count 7 Cart.java:2; write slots[0] 7 Cart.java:2",
		"SELECT thread, lock, shared FROM locks":                                    "main slots 0",
		"SELECT id, kind, object FROM signals":                                      "7 notify cart; 9 wait cart",
		"SELECT target FROM history WHERE kind = 'wait'":                            "cart",
		"SELECT id, value FROM choices":                                             "2 3",
		"SELECT event, cause FROM causes":                                           "3 2; 6 5; 6 3",
		"SELECT source FROM history WHERE id = 6; -- a comment":                     "slots[0] = count;",
		"SELECT trace, target FROM history WHERE id = 1":                            "1 clerk'; --\x00\x1b[2J; 2 <nil>",
		"SELECT 0.5, x'00ff', -1e999":                                               "0.5 x'00ff' -9e999",
		"PRAGMA user_version":                                                       "1",
		"SELECT count(*) FROM pragma_table_info('args')":                            "3",
	} {
		if got := rows(t, path, sql); got != want {
			t.Errorf("%s\n got %q\nwant %q", sql, got, want)
		}
	}
}

func TestQueriesOnlyRead(t *testing.T) {
	path := stored(t, sample())
	before, err := os.ReadFile(path)
	must(t, err)
	beside := filepath.Join(filepath.Dir(path), "copy.db")
	for _, sql := range []string{
		"DELETE FROM events", "DROP TABLE args", "CREATE TEMP TABLE t (x)", "WITH n AS (SELECT 1) UPDATE traces SET events = 0",
		"ATTACH '" + beside + "' AS other", "VACUUM", "VACUUM INTO '" + beside + "'", "REINDEX stuck_events", "ANALYZE", "BEGIN",
		"PRAGMA user_version = 5", "PRAGMA journal_mode = WAL", "PRAGMA hard_heap_limit = 1", "PRAGMA writable_schema = ON",
	} {
		t.Run(strings.ReplaceAll(sql, beside, "copy"), func(t *testing.T) {
			wantMistake(t, opened(t, path).Query(sql, eachRow(func([]any) {})), "can only read")
		})
	}
	after, err := os.ReadFile(path)
	must(t, err)
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 || !bytes.Equal(before, after) {
		t.Errorf("something was written: %v", files)
	}
}

func TestBadSQLGetsItsPlace(t *testing.T) {
	file := opened(t, stored(t, sample()))
	for sql, want := range map[string]string{
		"SELECT 'é',\n 'é', nme FROM threads": "line 2, column 7: no such column: nme.\n   'é', nme FROM threads\n        ^",
		"SELEC 1":                             "line 1, column 1",
		"SELECT * FROM nowhere":               "column 15: no such table: nowhere",
		"SELECT (":                            "column 9: incomplete input",
		"SELECT 1; DELETE FROM events":        "column 11: only one statement",
		"SELECT 1\x00":                        "column 9: a NUL",
		" -- nothing":                         "no statement",
		"SELECT json('\x1b')":                 "malformed JSON",
	} {
		wantMistake(t, file.Query(sql, eachRow(func([]any) {})), want)
	}
}

func TestAQueryStopsBetweenRows(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	file, err := Open(ctx, stored(t, nil), "found.db")
	must(t, err)
	defer file.Close()
	const noSecondRow = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i = 1"
	if err := file.Query(noSecondRow, eachRow(func([]any) { cancel() })); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnalyzeHeadsEachTrace(t *testing.T) {
	count := &analyze.Analyzer{Needs: trace.Filter{Kinds: []trace.Kind{trace.Read, trace.Write}}, Run: func(w io.Writer, t *trace.Trace, _ analyze.Options) error {
		_, err := fmt.Fprintln(w, len(t.Events))
		return err
	}}
	file := opened(t, stored(t, sample()))
	for number, want := range []string{
		"== Trace 1 of 2, shop.Cart: deadlock\n2\n\n== Trace 2 of 2, shop.CartTest#adds: java.lang.Error\n0\n", "2\n", "0\n",
	} {
		var got strings.Builder
		if must(t, file.Analyze(&got, count, analyze.Options{}, number)); got.String() != want {
			t.Errorf("number %d gives %q", number, &got)
		}
	}
	wantMistake(t, file.Analyze(io.Discard, count, analyze.Options{}, 3), "no trace 3: it holds 2")
}
