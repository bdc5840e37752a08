package insource

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/verdict"
)

// context is how many characters a message shows on each side of a mistake.
const context = 60

func textsOf(class *classfile.Class, method *classfile.Member) []string {
	return slices.Concat(
		class.Annotation(method.Attributes, "Lgov/nasa/jpf/annotation/Test;")["value"],
		class.Annotation(method.Attributes, "Lgov/nasa/jpf/Test;")["value"])
}

// Has reports whether a class declares in-source tests.
func Has(class *classfile.Class) bool {
	return slices.ContainsFunc(class.Methods, func(method classfile.Member) bool { return len(textsOf(class, &method)) > 0 })
}

// Check refuses a class's first specification that does not parse or expands too far. Its error is a *verdict.InputError.
func Check(class *classfile.Class) error {
	for i := range class.Methods {
		method := &class.Methods[i]
		for _, encoded := range textsOf(class, method) {
			source := string(utf16.Decode(classfile.DecodeString(encoded)))
			if _, wrong := expand(source); wrong != nil {
				subject := fmt.Sprintf("%sthe @Test of %s.%s", placeOf(class, method), strings.ReplaceAll(class.Name, "/", "."), method.Name)
				return &verdict.InputError{Text: text.Escape(subject+" "+wrong.fault) + ".\n" + pointAt(source, wrong.offset) + "\n" + wrong.advice}
			}
		}
	}
	return nil
}

func placeOf(class *classfile.Class, method *classfile.Member) string {
	if code := class.Code(method); code != nil && class.Line(code, 0) > 0 {
		return fmt.Sprintf("%s:%d: ", class.SourceFile(), class.Line(code, 0))
	}
	return ""
}

func pointAt(source string, offset int) string {
	before := []rune(text.Escape(source[:offset]))
	before = before[max(len(before)-context, 0):]
	shown := string(before) + text.Clip(text.Escape(source[offset:]), context)
	return "  " + shown + "\n  " + strings.Repeat(" ", len(before)) + "^"
}
