package lang

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

// The options can narrow the range of values whose boxes are shared, to show a program that compares them with ==.
func registerBoxes(l *vm.Library) {
	for letter, name := range map[string]string{"B": "Byte", "C": "Character", "S": "Short", "I": "Integer", "J": "Long"} {
		class := "java/lang/" + name
		narrowed := func(m *vm.Machine) bool { _, given := host.Of(m).SharedBoxes[letter]; return given }
		l.Class(class).NativeIf(narrowed, "valueOf("+letter+")L"+class+";", func(c *vm.Call) {
			value, shared := int64(c.Int(0)), host.Of(c.Machine).SharedBoxes[letter]
			if letter == "J" {
				value = c.Long(0)
			}
			if value >= shared[0] && value <= shared[1] {
				c.Proceed()
				return
			}
			box := c.New(c.Target.Class)
			c.Set(box, "value", c.Arg(0))
			c.ReturnRef(box)
		})
	}
}
