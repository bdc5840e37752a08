package listeners

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/jpf/config"
)

const (
	threadChoice = config.Package + ".vm.choice.ThreadChoiceFromSet"
	valueChoice  = config.Package + ".vm.choice.IntIntervalGenerator"
	// anyThread is the thread of a value in a file that does not say whose it is.
	anyThread = -1
	// largestInput bounds a file that a key names.
	largestInput = 64 << 20
)

// traceText is a choice trace file for the path to a state.
func traceText(main, comment string, to *visit) string {
	var file strings.Builder
	if comment != "" {
		fmt.Fprintf(&file, "/* %s */\n", strings.ReplaceAll(comment, "*/", "* /"))
	}
	fmt.Fprintf(&file, "application: %s\n[0] %s 0\n", main, threadChoice)
	nextValue := valueChoice
	for _, v := range to.steps() {
		class, index := "#0", v.via.Index
		if v.choseValue() {
			class, index, nextValue = nextValue, v.via.Way, "#1"
		}
		fmt.Fprintf(&file, "[%d] %s %d // thread %d\n", v.depth, class, index, v.via.Thread.Number)
	}
	return file.String()
}

var (
	traceComment = regexp.MustCompile(`(?s)\A\s*/\*.*?\*/`)
	traceLine    = regexp.MustCompile(`^\[\d+\]\s*(?:#(\d{1,9})|(\S+))\s+(\d{1,9})\s*(?://\s*thread (\d{1,9})$|//.*)?$`)
)

// parseTrace gives the values that each thread chose, in order.
func parseTrace(text string) (main string, values map[int][]int, err error) {
	comment := traceComment.FindString(text)
	values = map[int][]int{}
	var classes []string
	for i, line := range strings.Split(text[len(comment):], "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		} else if name, names := strings.CutPrefix(line, "application:"); names {
			main = strings.TrimSpace(name)
			continue
		}
		parts := traceLine.FindStringSubmatch(line)
		if parts == nil || parts[1] != "" && number(parts[1], 0) >= len(classes) {
			return "", nil, fmt.Errorf("line %d is no choice: %s", strings.Count(comment, "\n")+i+1, config.Quote(line))
		}
		class := parts[2]
		if class == "" {
			class = classes[number(parts[1], 0)]
		} else if !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
		if thread := number(parts[4], anyThread); !strings.Contains(class, "ThreadChoice") && !strings.HasSuffix(class, "BreakGenerator") {
			values[thread] = append(values[thread], number(parts[3], 0))
		}
	}
	return main, values, nil
}

func number(digits string, fallback int) int {
	if n, err := strconv.Atoi(digits); err == nil {
		return n
	}
	return fallback
}

func readText(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, largestInput+1))
	if len(data) > largestInput {
		return "", fmt.Errorf("it is larger than %d MiB", largestInput>>20)
	}
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n"), err
}

// save writes a file, and says what became of it.
func save(name, text string) string {
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		return "not written: " + err.Error()
	}
	return "written to " + name
}
