package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

func escape(raw string) string { return text.Escape(raw) }

// reserveProofWord spells "verified" with a Java escape wherever the program's own text has it,
// so that a script which searches a report for that word finds only proofs.
func reserveProofWord(lines []string) []string {
	for i, line := range lines {
		lines[i] = respellProofWord(line, func(last byte) string { return fmt.Sprintf(`\u%04x`, last) })
	}
	return lines
}

// respellProofWord replaces the last letter of each "verified", in any case.
func respellProofWord(text string, respell func(last byte) string) string {
	const word = string(verdict.Verified)
	for end := len(word); end <= len(text); end++ {
		if strings.EqualFold(text[end-len(word):end], word) {
			text = text[:end-1] + respell(text[end-1]) + text[end:]
		}
	}
	return text
}

// shellWord quotes a path so that it can be pasted into a POSIX shell.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("./_-+:@", r)
	}
	if strings.ContainsFunc(path, special) {
		path = "'" + strings.ReplaceAll(escape(path), "'", `'\''`) + "'"
	}
	return respellProofWord(path, func(last byte) string { return "''" + string(last) })
}
