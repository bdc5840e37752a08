package sqlite

import (
	"slices"
	"strings"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"
)

var (
	// describingPragmas only read, whatever their argument.
	describingPragmas = []string{
		"table_list", "table_info", "table_xinfo", "index_list", "index_info", "index_xinfo", "foreign_key_list",
		"function_list", "integrity_check", "quick_check",
	}
	// headerPragmas read when they have no argument.
	headerPragmas = []string{"application_id", "user_version", "page_count", "page_size", "encoding"}
)

// authorizeReading is asked about each part of a statement as it is compiled, which is when many pragmas act.
func authorizeReading(_ *libc.TLS, _ uintptr, action int32, name, argument, _, _ uintptr) int32 {
	switch action {
	case lib.SQLITE_SELECT, lib.SQLITE_READ, lib.SQLITE_FUNCTION, lib.SQLITE_RECURSIVE:
		return lib.SQLITE_OK
	case lib.SQLITE_PRAGMA:
		pragma := strings.ToLower(libc.GoString(name))
		if slices.Contains(describingPragmas, pragma) || argument == 0 && slices.Contains(headerPragmas, pragma) {
			return lib.SQLITE_OK
		}
	}
	return lib.SQLITE_DENY
}
