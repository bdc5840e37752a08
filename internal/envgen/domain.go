package envgen

import (
	"cmp"
	"slices"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// maxConstants bounds the constants of each type that are taken from the unit, since each multiplies the states.
const maxConstants = 6

// domain is the constants with which the unit compares something. A choice tries those, and their neighbours.
type domain struct {
	whole          []int64
	reals, strings []string
}

func (u *Unit) domain() (d domain) {
	for _, class := range u.classes {
		for i := range class.Methods {
			if code := class.Code(&class.Methods[i]); code != nil {
				d.scan(class.Pool, code.Bytecode)
			}
		}
	}
	const largest = 1 << 20 // a larger one might be taken for a size
	d.whole = slices.DeleteFunc(d.whole, func(n int64) bool { return n == 0 || n > largest || n < -largest })
	slices.SortFunc(d.whole, func(x, y int64) int { return cmp.Or(cmp.Compare(x*x, y*y), cmp.Compare(x, y)) })
	return domain{firstDistinct(d.whole), firstDistinct(d.reals), firstDistinct(d.strings)}
}

func firstDistinct[T comparable](all []T) (first []T) {
	for _, item := range all {
		if len(first) < maxConstants && !slices.Contains(first, item) {
			first = append(first, item)
		}
	}
	return first
}

func (d *domain) scan(pool cf.Pool, code []byte) {
	// The operands of a comparison are at most two instructions away, if one is a constant and the other a variable.
	var recent [2]javasrc.Constant
	for _, at := range javasrc.Instructions(code) {
		op := code[at]
		comparesText := op == cf.Invokevirtual &&
			slices.Contains([]string{"equals", "equalsIgnoreCase", "startsWith", "endsWith", "contains"}, pool.Ref(javasrc.Operand(code, at)).Name)
		for _, c := range recent {
			switch {
			case c.Type == "I" && op >= cf.IfIcmpeq && op <= cf.IfIcmple, c.Type == "J" && op == cf.Lcmp:
				d.whole = append(d.whole, c.Whole)
			case (c.Type == "F" || c.Type == "D") && op >= cf.Fcmpl && op <= cf.Dcmpg:
				d.reals = append(d.reals, c.Text)
			case c.Type == javasrc.StringType && comparesText:
				d.strings = append(d.strings, c.Text)
			}
		}
		if op == cf.Tableswitch || op == cf.Lookupswitch {
			d.whole = append(d.whole, javasrc.SwitchKeys(code, at)...)
		}
		recent = [2]javasrc.Constant{recent[1], javasrc.Pushed(pool, code, at)}
	}
}

// near lists 0, the domain's whole numbers and some more, with the neighbours of each, within bounds.
func (d *domain) near(more []int64, least, most int64) (numbers []int64) {
	for _, n := range slices.Concat([]int64{0}, d.whole, firstDistinct(more)) {
		numbers = append(numbers, n-1, n, n+1)
	}
	slices.Sort(numbers)
	return slices.DeleteFunc(slices.Compact(numbers), func(n int64) bool { return n < least || n > most })
}
