package javac

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

const byteOrderMark = "\uFEFF"

// packageOf returns the parts of the name in a source's package declaration.
// Only package-info.java may have anything but comments before it.
func packageOf(source []byte) []string {
	rest := bytes.TrimPrefix(source, []byte(byteOrderMark))
	token, rest := nextToken(rest)
	if token != "package" {
		return nil
	}
	var parts []string
	for {
		token, rest = nextToken(rest)
		if token == "" || !isNamePart([]rune(token)[0]) {
			return nil // javac will say what is wrong
		}
		parts = append(parts, token)
		if token, rest = nextToken(rest); token != "." {
			return parts
		}
	}
}

// nextToken skips white space and comments, then splits off a name or one other byte.
func nextToken(source []byte) (token string, rest []byte) {
	for {
		source = bytes.TrimSpace(source)
		switch {
		case len(source) == 0:
			return "", nil
		case bytes.HasPrefix(source, []byte("/*")):
			_, source, _ = bytes.Cut(source[2:], []byte("*/"))
		case bytes.HasPrefix(source, []byte("//")):
			source = bytes.TrimLeftFunc(source, func(r rune) bool { return r != '\n' && r != '\r' })
		default:
			end := max(len(source)-len(bytes.TrimLeftFunc(source, isNamePart)), 1)
			return string(source[:end]), source[end:]
		}
	}
}

func isNamePart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// packageRoot returns the folder at which a source's package starts. A source that is not in
// its package's folder has no such root, and its own folder stands in.
func packageRoot(source string, packageParts []string) (root string, found bool) {
	root = filepath.Dir(source)
	for _, part := range slices.Backward(packageParts) {
		if filepath.Base(root) != part {
			return filepath.Dir(source), false
		}
		root = filepath.Dir(root)
	}
	return root, true
}

func binaryName(internalName string) string { return strings.ReplaceAll(internalName, "/", ".") }
