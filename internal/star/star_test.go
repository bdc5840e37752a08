package star

import (
	"errors"
	"os"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// run calls f(1) of a script twice.
func run(t *testing.T, source string) (lines []string, err error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("s.star", []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	script, err := Compile("s.star")
	if err != nil {
		return nil, err
	}
	instance, err := script.Start(2_000_000, func(line string) error {
		lines = append(lines, line)
		return nil
	})
	for i := 0; i < 2 && err == nil; i++ {
		_, err = instance.Call("f", starlark.MakeInt(1))
	}
	return lines, err
}

func TestAWindowsFileRunsAndKeepsItsState(t *testing.T) {
	lines, err := run(t, "\ufeffseen = []\r\ndef f(n):\r\n    seen.append(n + \\\r\n 1)\r\n    print(seen, '\\x1b\\n')\r\n")
	if got := strings.Join(lines, "|"); err != nil || got != `[2] \u001b\n|[2, 2] \u001b\n` {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	for source, want := range map[string]string{
		"def f(n)\n  pass":                      "s.star:2:1: got newline",
		"def f(n):\n  prnt(n)":                  "s.star:2:3: undefined: prnt",
		"def f(n):\n  open('x')":                "s.star:2:3: undefined: open",
		"def f(n):\n  return n // 0":            "s.star:2:12: floored division by zero",
		"def f(n):\n  fail('\\x1b')":            `s.star:2:7: fail: \u001b`,
		"x = [][0]":                             "s.star:1:7: index 0 out of range",
		"\ndef f():\n  pass":                    "function f accepts no arguments",
		"f = 1":                                 "s.star: the script defines no function named f",
		"\nload('a.star', 'a')":                 "s.star:2:6: load is not available",
		"def f(n):\n  while True:\n    pass":    "limit of 2000000 steps",
		"def f(n):\n  f(n)":                     "stack overflow",
		"list(range(1 << 40))":                  "s.star:1:11: range: more than",
		"x = " + strings.Repeat("(", 1_000_000): "s.star:1:",
		"\xff\xfed\x00e\x00":                    "s.star: this is not UTF-8",
	} {
		_, err := run(t, source)
		if input, ok := errors.AsType[*verdict.InputError](err); !ok || !strings.HasPrefix(input.Text, "s.star:") || !strings.Contains(input.Text, want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func TestAMissingFileIsBadInput(t *testing.T) {
	_, err := Compile("absent.star")
	if input, ok := errors.AsType[*verdict.InputError](err); !ok || !strings.HasPrefix(input.Text, "absent.star: cannot read") {
		t.Errorf("got %v", err)
	}
}
