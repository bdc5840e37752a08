package smt

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sojourner-mc/sojourner/internal/text"
)

// Command finds a solver by its name or path, or else by the first word of a command line. It must read SMT-LIB on its standard input.
func Command(solver string) ([]string, error) {
	words := []string{solver}
	if _, err := exec.LookPath(solver); err != nil && strings.TrimSpace(solver) != "" {
		words = strings.Fields(solver)
	}
	path, err := exec.LookPath(words[0])
	if err != nil {
		return nil, fmt.Errorf("cannot find the solver %s, which symbolic execution and abstraction need.\n"+
			"Install Z3 (apt install z3, or brew install z3), or name another solver with --solver", text.Escape(words[0]))
	}
	if len(words) == 1 {
		switch name := strings.ToLower(filepath.Base(path)); {
		case strings.HasPrefix(name, "z3"): // it turns to its slower but stronger tactics when the incremental ones are stuck
			words = append(words, "-in", "-smt2", "-memory:4096", "combined_solver.solver2_timeout=150")
		case strings.HasPrefix(name, "cvc"):
			words = append(words, "--incremental", "--lang=smt2")
		}
	}
	return append([]string{path}, words[1:]...), nil
}

// process is a running solver.
type process struct {
	script
	command *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
}

func start(words []string) (*process, error) {
	p := &process{command: exec.Command(words[0], words[1:]...), script: script{defined: map[*Term]bool{}}}
	p.command.SysProcAttr = ownGroup()
	in, inErr := p.command.StdinPipe()
	out, outErr := p.command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	p.in, p.out = in, bufio.NewReader(out)
	p.WriteString("(set-option :produce-models true)\n(set-logic ALL)\n")
	return p, p.command.Start()
}

// kill ends the whole group, since the command may be a script around the solver.
func (p *process) kill() { _ = syscall.Kill(-p.command.Process.Pid, syscall.SIGKILL) } // it may have ended

func (p *process) close() {
	p.kill()
	_ = p.command.Wait() // it was killed
}

// ErrCancelled reports that a query was given up because its answer was no longer wanted.
var ErrCancelled = errors.New("cancelled")

var errGaveUp = errors.New("it answered unknown")

const cancelEvery = 20 * time.Millisecond

// check gives a model of the leaves of some conditions, or nil if they cannot all hold. After an error other
// than errGaveUp the process is of no more use.
func (p *process) check(conditions []*Term, timeout time.Duration, cancel *atomic.Bool) (*Model, error) {
	done, stopped := make(chan struct{}), make(chan error, 1)
	go func() { stopped <- p.oversee(done, timeout, cancel) }()
	model, err := p.ask(conditions)
	close(done)
	if reason := <-stopped; reason != nil {
		return nil, reason
	}
	return model, err
}

func (p *process) oversee(done <-chan struct{}, timeout time.Duration, cancel *atomic.Bool) error {
	for began := time.Now(); ; {
		select {
		case <-done:
			return nil
		case <-time.After(cancelEvery):
		}
		if cancel != nil && cancel.Load() {
			p.kill()
			return ErrCancelled
		} else if time.Since(began) > timeout {
			p.kill()
			return fmt.Errorf("it gave no answer in %v", timeout)
		}
	}
}

func (p *process) ask(conditions []*Term) (*Model, error) {
	p.assert(conditions)
	leaves := leavesOf(conditions...)
	var names []string
	for _, leaf := range leaves {
		if names = append(names, p.name(leaf)); leaf.op == opRead {
			names = append(names, p.name(leaf.args[1]))
		}
	}
	switch answer, err := p.exchange("(check-sat)"); {
	case err != nil || answer == "unsat":
		return nil, err
	case answer == "unknown":
		return nil, errGaveUp
	case answer != "sat":
		return nil, unexpected(answer)
	case names == nil:
		return &Model{}, nil
	}
	answer, err := p.exchange("(get-value (" + strings.Join(names, " ") + "))")
	if err != nil {
		return nil, err
	}
	values := parseValues(answer)
	if len(values) != len(names) {
		return nil, unexpected(answer)
	}
	m := &Model{values: map[*Term]uint64{}, elements: map[*Term]map[uint64]uint64{}}
	for _, leaf := range leaves {
		if leaf.op != opRead {
			m.values[leaf], values = values[0], values[1:]
			continue
		} else if m.elements[leaf.args[0]] == nil {
			m.elements[leaf.args[0]] = map[uint64]uint64{}
		}
		m.elements[leaf.args[0]][values[1]], values = values[0], values[2:]
	}
	return m, nil
}

func unexpected(answer string) error { return fmt.Errorf("it answered %q", text.Clip(answer, 120)) }

const longestAnswer = 64 << 20

// exchange sends the script and a command, and reads lines until their parentheses balance.
func (p *process) exchange(command string) (string, error) {
	p.WriteString(command + "\n")
	_, err := p.WriteTo(p.in)
	var answer strings.Builder
	for open := 0; err == nil && answer.Len() < longestAnswer; {
		var line []byte
		var partial bool
		line, partial, err = p.out.ReadLine()
		if answer.Write(line); !partial {
			answer.WriteByte(' ')
		}
		open += strings.Count(string(line), "(") - strings.Count(string(line), ")")
		if whole := strings.TrimSpace(answer.String()); err == nil && !partial && open <= 0 && whole != "" {
			return whole, nil
		}
	}
	return "", errors.New("it died")
}

var valuePattern = regexp.MustCompile(`\s(?:#x([0-9a-fA-F]+)|#b([01]+)|\(_ bv(\d+) \d+\)|(true)|false)\s*\)`)

// parseValues reads the second of each pair in an answer to get-value.
func parseValues(answer string) (values []uint64) {
	for _, match := range valuePattern.FindAllStringSubmatch(answer, -1) {
		value := bit(match[4] != "")
		for i, base := range [...]int{16, 2, 10} {
			if digits := match[i+1]; digits != "" {
				value, _ = strconv.ParseUint(digits, base, 64) // a wrong value fails the check of the model
			}
		}
		values = append(values, value)
	}
	return values
}
