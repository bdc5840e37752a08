package bootstrap

import (
	"fmt"
	"slices"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// The tags of a recipe. In modified UTF-8 these bytes are never part of another character.
const (
	argumentTag = "\x01"
	constantTag = "\x02"
)

const maxConcatSlots = 200

func (l *linker) concatenation() error {
	params, result := cf.SplitDescriptor(l.descriptor)
	recipe := strings.Repeat(argumentTag, len(params))
	var constants []constant
	if l.bootstrap == makeConcatWithConstants {
		recipe = l.args.text()
		constants = l.remainingConstants()
	}
	if err := l.args.end(); err != nil {
		return err
	}
	if slots, _ := cf.MethodSlots(l.descriptor); slots > maxConcatSlots {
		return fmt.Errorf("the arguments take %d slots, and %d are allowed", slots, maxConcatSlots)
	}
	if !holdsString(result) {
		return fmt.Errorf("a String cannot be returned as %s", cf.JavaName(result))
	}
	if strings.Count(recipe, argumentTag) != len(params) || strings.Count(recipe, constantTag) != len(constants) {
		return fmt.Errorf("the recipe %q does not fit %d arguments and %d constants", recipe, len(params), len(constants))
	}
	for _, c := range constants {
		if c.kind != stringConstant && c.kind != numberConstant {
			return errUnknown // its text is to be fixed at link time, by running Java
		}
	}

	a := l.begin("Concat", l.descriptor)
	if recipe == argumentTag && isPrimitive(params[0]) && l.release > 11 {
		// The JDK does the same, which shows: "" + true is the interned "true".
		a.LoadParams().Invoke(cf.Invokestatic, stringClass, "valueOf", "("+printedAs(params[0])+")"+stringType).Op(cf.Areturn)
		return nil
	}
	t := beginText(a, len(recipe), len(params)+len(constants))
	followRecipe(t, recipe, params, constants)
	if strings.Trim(recipe, argumentTag+constantTag) == "" && !slices.ContainsFunc(params, isPrimitive) {
		t.returnNewString()
	} else {
		t.returnString()
	}
	return nil
}

func followRecipe(t *text, recipe string, params []string, constants []constant) {
	slot := 0
	for {
		at := strings.IndexAny(recipe, argumentTag+constantTag)
		if at < 0 {
			break
		}
		t.literal(recipe[:at])
		if recipe[at:at+1] == argumentTag {
			t.flush().Load(params[0], slot)
			t.appendValue(params[0])
			slot += cf.Slots(params[0])
			params = params[1:]
		} else {
			if c := constants[0]; c.kind == stringConstant {
				t.literal(c.name)
			} else {
				c.pushNumber(t.flush())
				t.appendValue(c.descriptor)
			}
			constants = constants[1:]
		}
		recipe = recipe[at+1:]
	}
	t.literal(recipe)
}
