package cli

import (
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/sojourner-mc/sojourner/internal/report/page"
	"github.com/sojourner-mc/sojourner/internal/report/sarif"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// export is a report for a file that a flag names. It serves check, replay and test alike.
type export struct {
	flag, usage string
	write       func(io.Writer, []verdict.Subject) error
}

var exports = [...]export{
	{"html", "also write a page to step through, to `FILE`", page.Write},
	{"sarif", "also write a SARIF 2.1.0 log to `FILE`", func(w io.Writer, subjects []verdict.Subject) error {
		return sarif.Write(w, subjects, version())
	}},
}

func (f *reportFlags) writeExports(subjects []verdict.Subject) (err error) {
	for i, e := range exports {
		err = errors.Join(err, writeReport("--"+e.flag, f.exports[i], func(w io.Writer) error { return e.write(w, subjects) }))
	}
	return err
}

// writeReport writes the file that a flag names, if it names one.
func writeReport(flag, path string, encode func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var encoded bytes.Buffer
	if err := encode(&encoded); err != nil {
		return err
	}
	if err := os.WriteFile(path, encoded.Bytes(), 0o644); err != nil {
		return unwritable(flag, path, err)
	}
	return nil
}
