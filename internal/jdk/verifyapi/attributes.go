package verifyapi

import (
	"strconv"

	"github.com/sojourner-mc/sojourner/internal/tags"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// Attributes are numbers that travel with values, as tags.
func registerAttributes(verify *vm.Treatment) {
	for kind, locate := range map[string]func(*vm.Call) (tags.Slot, int){
		"Field": fieldSlot, "Local": localSlot, "Element": elementSlot,
		"Object": func(c *vm.Call) (tags.Slot, int) { return tags.Slot{Object: c.NotNull(c.Ref(0)), Index: tags.Whole}, 1 },
	} {
		operation := func(name string, writes bool, apply func(c *vm.Call, old []string, value string) []string) {
			verify.Native(name, searchOnly(func(c *vm.Call) {
				table := tags.Of(c.Machine)
				slot, valueAt := locate(c)
				if slot.Object != 0 {
					c.Touch(slot.Object, placeOf(slot), writes)
				}
				if !c.Step() {
					return
				}
				if writes {
					table.Set(slot, apply(c, table.Get(slot), strconv.Itoa(c.Int(valueAt))))
				} else {
					apply(c, table.Get(slot), "")
				}
			}))
		}
		operation("set"+kind+"Attribute", true, func(_ *vm.Call, _ []string, value string) []string { return []string{value} })
		// The newest comes first.
		operation("add"+kind+"Attribute", true, func(_ *vm.Call, old []string, value string) []string { return append([]string{value}, old...) })
		operation("get"+kind+"Attribute", false, func(c *vm.Call, old []string, _ string) []string {
			if numbers := numbersIn(old); numbers != nil {
				c.ReturnInt(numbers[0])
			}
			return nil
		})
		operation("get"+kind+"Attributes", false, func(c *vm.Call, old []string, _ string) []string {
			if numbers := numbersIn(old); numbers != nil {
				array := c.NewArray(c.ArrayOf(c.Primitive('I')), len(numbers))
				for i, number := range numbers {
					c.SetElement(array, i, vm.Int(number))
				}
				c.ReturnRef(array)
			}
			return nil
		})
	}
}

// numbersIn leaves out the tags that listeners have given.
func numbersIn(labels []string) (numbers []int) {
	for _, label := range labels {
		if number, err := strconv.Atoi(label); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// ownTagsPlace is well clear of the places that other natives use.
const ownTagsPlace = vm.FirstLibraryPlace + 64

func placeOf(slot tags.Slot) uint64 {
	if slot.Index == tags.Whole {
		return ownTagsPlace
	}
	return uint64(slot.Index)
}

const illegalArgument = "java/lang/IllegalArgumentException"

func fieldSlot(c *vm.Call) (slot tags.Slot, valueAt int) {
	object := c.NotNull(c.Ref(0))
	field := c.ClassOf(object).Field(c.Text(1))
	if field == nil && c.ClassOf(object) == c.Known.Class {
		field = c.Reflected(object).Field(c.Text(1))
	}
	if field == nil || !field.IsStatic() && !c.ClassOf(object).Extends(field.Class) {
		c.Throw("java/lang/NoSuchFieldError", c.Text(1))
	} else if field.IsStatic() {
		object = field.Class.Statics()
	}
	return tags.Slot{Object: object, Index: int(field.Word)}, 2
}

func localSlot(c *vm.Call) (slot tags.Slot, valueAt int) {
	local, found := c.Local(c.Text(0))
	if !found {
		c.Throw(illegalArgument, "no local variable "+c.Text(0)+" is in scope; was the class compiled with -g?")
	}
	return tags.Slot{Depth: local.Depth, Index: local.Register}, 1
}

func elementSlot(c *vm.Call) (slot tags.Slot, valueAt int) {
	array := c.NotNull(c.Ref(0))
	if !c.ClassOf(array).IsArray() {
		c.Throw(illegalArgument, "not an array")
	} else if c.Int(1) < 0 || c.Int(1) >= c.Heap.Len(array) {
		c.Throw("java/lang/ArrayIndexOutOfBoundsException", strconv.Itoa(c.Int(1)))
	}
	return tags.Slot{Object: array, Index: c.Int(1)}, 2
}
