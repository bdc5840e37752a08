package star

import (
	"fmt"

	"go.starlark.net/starlark"
)

const longestRange = 1 << 24

var builtins = starlark.StringDict{"range": starlark.NewBuiltin("range", boundedRange)}

// boundedRange exists because list(range(n)) and max(range(n)) are one step each, whatever n is.
func boundedRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	numbers, err := starlark.Call(thread, starlark.Universe["range"], args, keywords)
	if err == nil && uint(starlark.Len(numbers)) > longestRange {
		return nil, fmt.Errorf("range: more than %d numbers; use a while loop", longestRange)
	}
	return numbers, err
}
