package verifyapi

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sojourner-mc/sojourner/internal/text"
	"github.com/sojourner-mc/sojourner/internal/trace"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// named is a call of getInt, getDouble or getObject with a name, whose keys are NAME.class and those beside it.
type named struct {
	*vm.Call
	name string
	// letter is the descriptor's for the result.
	letter byte
}

// offer is the values of a choice, as registers hold them.
type offer struct {
	count int64
	at    func(index int) uint64
}

func listed(values []uint64) offer {
	return offer{int64(len(values)), func(index int) uint64 { return values[index] }}
}

type generator struct {
	name   string
	letter byte
	offer  func(named) offer
}

var generators = []generator{
	{"IntIntervalGenerator", 'I', named.interval},
	{"IntChoiceFromList", 'I', named.list},
	{"IntChoiceFromSet", 'I', named.set},
	{"RandomIntIntervalGenerator", 'I', named.samples},
	{"DoubleChoiceFromList", 'D', named.list},
	{"DoubleChoiceFromSet", 'D', named.set},
	{"DoubleThresholdGenerator", 'D', named.thresholds},
	{"TypedObjectChoice", 'L', named.instances},
}

func chooseNamed(letter byte) vm.Native {
	return searchOnly(func(c *vm.Call) {
		n := named{c, c.Text(0), letter}
		c.Touch(settingsOf(c.Machine).cell, vm.CellValue, false)
		chooseAmong(c, n.generator().offer(n), letter)
	})
}

// chooseAmong gives 0 or null if there is nothing to choose from.
func chooseAmong(c *vm.Call, values offer, letter byte) {
	index, ok := c.Choose(max(values.count, 1))
	if !ok || values.count == 0 {
		return
	}
	value := values.at(index)
	if c.Return(value); !c.Watched() {
		return
	}
	deed := vm.Deed{Kind: trace.Choose, Value: strconv.Itoa(int(int32(value)))}
	switch {
	case letter == 'D':
		deed.Value = strconv.FormatFloat(math.Float64frombits(value), 'g', -1, 64)
	case letter == 'L' && value == 0:
		deed.Value = "null"
	case letter == 'L':
		deed.Value = c.ClassOf(vm.Ref(value)).ShortName()
	}
	c.Note(deed)
}

func (n named) reject(format string, args ...any) {
	panic(&verdict.InputError{Text: fmt.Sprintf("Verify.%s(%q): ", n.Target.Name, n.name) + fmt.Sprintf(format, args...)})
}

// key reads NAME.suffix, which must be set if there is no fallback.
func (n named) key(suffix, fallback string) string {
	value := strings.TrimSpace(settingsOf(n.Machine).get(n.name + "." + suffix))
	if value == "" && fallback == "" {
		n.reject("the key %s.%s is not set.\nSet it in the .jpf file, or among the test's settings.", text.Escape(n.name), suffix)
	} else if value == "" {
		return fallback
	}
	return value
}

func (n named) generator() generator {
	class := n.key("class", "")
	var fitting []string
	for _, g := range generators {
		if g.letter != n.letter {
			continue
		}
		name := strings.Replace(strings.TrimPrefix(class, "gov.nasa.jpf"), ".jvm.", ".vm.", 1)
		if fitting = append(fitting, ".vm.choice."+g.name); name == ".vm.choice."+g.name {
			return g
		}
	}
	n.reject("%q is no built-in generator of that type.\nName one of %s; docs/extending.md shows how to write another.", class, strings.Join(fitting, ", "))
	return generator{}
}

func (n named) whole(suffix, fallback string, bits int) int64 {
	value := n.key(suffix, fallback)
	if value == "MAX" {
		return math.MaxInt64 >> (64 - bits)
	}
	number, err := strconv.ParseInt(value, 10, bits)
	if err != nil {
		n.reject("%s.%s is %q.\nGive it a whole number of %d bits.", text.Escape(n.name), suffix, value, bits)
	}
	return number
}

func (n named) interval() offer {
	first, last, delta := n.whole("min", "", 32), n.whole("max", "", 32), n.whole("delta", "1", 32)
	if delta == 0 {
		n.reject("%s.delta is 0.\nGive it a step up or down.", text.Escape(n.name))
	} else if delta > 0 != (first <= last) {
		first, last = last, first
	}
	return offer{(last-first)/delta + 1, func(index int) uint64 { return vm.Int(int(first + int64(index)*delta)) }}
}

func (n named) list() offer { return listed(n.values()) }

func (n named) set() offer {
	var distinct []uint64
	for _, value := range n.values() {
		if !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return listed(distinct)
}

func (n named) values() (values []uint64) {
	for item := range strings.FieldsFuncSeq(n.key("values", ""), func(r rune) bool { return strings.ContainsRune(",; \t", r) }) {
		values = append(values, n.number(item))
	}
	return values
}

func (n named) thresholds() offer {
	return listed([]uint64{n.number(n.key("low", "")), n.number(n.key("threshold", "")), n.number(n.key("high", ""))})
}

// samples draws as java.util.Random does.
func (n named) samples() offer {
	low, high, count := n.whole("min", "", 32), n.whole("max", "", 32), n.whole("n", "1", 32)
	if high <= low || high-low > math.MaxInt32 || count < 1 {
		n.reject("it cannot draw %d numbers from %d up to %d.\nMake max greater than min, and n at least 1.", count, low, high)
	}
	seed := n.whole("seed", "1", 64)
	n.Assume(fmt.Sprintf("The choice %q tried only a sample of %d of its values.", n.name, count))
	return offer{count, func(index int) uint64 {
		random := n.Construct("java/util/Random", "(J)V", uint64(seed))
		var drawn uint64
		for range index + 1 {
			drawn = n.Machine.Call(n.Method("java/util/Random", "nextInt", "(I)I"), uint64(random), uint64(high-low))
		}
		return vm.Int(int(low) + int(drawn))
	}}
}

func (n named) instances() offer {
	withNull := n.key("include_null", "true")
	if withNull != "true" && withNull != "false" {
		n.reject("%s.include_null is %q.\nMake it true or false.", text.Escape(n.name), withNull)
	}
	return objectsOffer(liveInstances(n.Call, n.key("type", "")), withNull == "true")
}
