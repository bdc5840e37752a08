package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func wantMistake(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*verdict.InputError](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an input error with %q", err, want)
	}
}

func TestEditsAreRefused(t *testing.T) {
	for sql, want := range map[string]string{
		"UPDATE events SET thread = 9 WHERE id = 4":          `trace 1: event 4: thread "9" does not exist`,
		"UPDATE events SET thread = 0":                       "has no thread",
		"UPDATE events SET object = -1":                      `object "-1" does not exist`,
		"UPDATE events SET ref = 3":                          `ref "3" does not exist`,
		"UPDATE events SET place = 'here'":                   `place "here" is not a whole number`,
		"UPDATE events SET member = 4294967297":              "is not a whole number",
		"UPDATE events SET kind = 'jump'":                    `kind "jump" is unknown`,
		"UPDATE events SET causes = '[2,6]' WHERE id = 6":    "not a list of earlier events",
		"UPDATE events SET causes = '[0]' WHERE id = 6":      "not a list of earlier events",
		"UPDATE events SET causes = '{' WHERE id = 6":        "not a list of earlier events",
		"UPDATE events SET call = 4 WHERE id = 4":            "not an earlier call",
		"UPDATE events SET call = 2 WHERE id = 4":            "not an earlier call",
		"UPDATE events SET element = 99 WHERE id = 9":        "not an earlier read",
		"DELETE FROM events WHERE id = 5":                    "event 5 is missing",
		"DELETE FROM events WHERE id = 10":                   "9 of its 10 events",
		"UPDATE traces SET events = 2":                       "not one of the trace's 2 events",
		"UPDATE traces SET events = 2000000000":              "cannot have 2000000000 events",
		"DELETE FROM objects WHERE id = 1":                   `objects: id "2" should be 1`,
		"DELETE FROM traces WHERE id = 1":                    `traces: id "2" should be 1`,
		"DELETE FROM sources":                                "does not exist",
		"UPDATE source_lines SET line = 99 WHERE line = 2":   "should be 2",
		"ALTER TABLE threads DROP COLUMN daemon":             "no such column: daemon",
		"DROP TABLE args; CREATE VIEW args AS SELECT 1 AS n": "no table args",
		"PRAGMA user_version = 2":                            "schema version 2",
		"PRAGMA user_version = 0":                            "no schema version",
		"PRAGMA application_id = 0":                          "not a trace store",
	} {
		t.Run(sql, func(t *testing.T) {
			path := stored(t, sample())
			edit(t, path, sql)
			_, err := readAll(t, path, trace.Filter{})
			wantMistake(t, err, want)
			file, err := Open(t.Context(), path, "found.db")
			if err == nil {
				defer file.Close()
				err = file.Validate()
			}
			wantMistake(t, err, want)
		})
	}
}

func TestDamagedBytesAreInputErrors(t *testing.T) {
	path := stored(t, sample())
	whole, err := os.ReadFile(path)
	must(t, err)
	var used []int
	for i, b := range whole {
		if b != 0 {
			used = append(used, i)
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		data := append([]byte(nil), whole...)
		for range 3 {
			data[rapid.SampledFrom(used).Draw(rt, "at")] = rapid.Byte().Draw(rt, "byte")
		}
		must(rt, os.WriteFile(path, data, 0o644))
		if _, err := readAll(t, path, trace.Filter{}); err != nil {
			wantMistake(t, err, "found.db")
		}
	})
	must(t, os.WriteFile(path, whole[:len(whole)/2], 0o644))
	_, err = readAll(t, path, trace.Filter{})
	wantMistake(t, err, "found.db is damaged")
}

func TestOnlyAStoreIsReplaced(t *testing.T) {
	folder := t.TempDir()
	notes, other, link := filepath.Join(folder, "notes"), filepath.Join(folder, "other.db"), filepath.Join(folder, "link.db")
	must(t, os.WriteFile(notes, []byte("mine"), 0o644))
	must(t, os.WriteFile(other, nil, 0o644))
	edit(t, other, "CREATE TABLE mine (x)")
	for _, path := range []string{notes, other} {
		wantMistake(t, CheckDestination(path), "will not be overwritten")
		wantMistake(t, Write(path, nil), "will not be overwritten")
	}
	wantMistake(t, CheckDestination(folder), "not a regular file")
	wantMistake(t, CheckDestination(filepath.Join(folder, "absent", "x.db")), "cannot write")

	path := stored(t, sample())
	wantMistake(t, Receive(t.Context(), path, "the download", func(io.Writer) error { return nil }), "the download is not a trace store")
	if got := rows(t, path, "SELECT count(*) FROM traces"); got != "2" {
		t.Errorf("a failure left %s traces", got)
	}
	must(t, os.Symlink(path, link))
	must(t, Write(link, nil))
	if got := rows(t, path, "SELECT count(*) FROM traces"); got != "0" {
		t.Errorf("%s stale traces survive", got)
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("files are left: %v", files)
	}
}
