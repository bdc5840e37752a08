package swing

import (
	"fmt"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/verdict"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const mostOutlined, longestText = 2000, 200

// outliner reads the windows from the heap. It runs no Java, so the execution goes on as if it had not looked.
type outliner struct {
	*vm.Machine
	count int
}

// outline numbers the components as the model's Sight does.
func outline(m *vm.Machine) []verdict.Component {
	o := &outliner{Machine: m}
	return o.components(m.RefField(modelClass(m, "Windows").Statics(), "ALL"))
}

// field is by its class, since the program's subclasses may have fields of the same names.
func (o *outliner) field(object vm.Ref, class, name string) uint64 {
	if object == 0 || !o.IsA(object, class) {
		return 0
	}
	return o.Heap.Word(object, o.Class(class).Field(name).Word)
}

func (o *outliner) components(list vm.Ref) (all []verdict.Component) {
	if list == 0 {
		return nil
	}
	for _, c := range o.Refs(o.RefField(list, "elementData")) {
		if c == 0 || o.count == mostOutlined {
			break
		}
		const component = "java/awt/Component"
		outlined := verdict.Component{
			Target: fmt.Sprint("#", o.count), Class: o.ClassOf(c).ShortName(), Name: o.String(vm.Ref(o.field(c, component, "name"))), Text: o.text(c),
			Hidden: o.field(c, component, "visible") == 0, Disabled: o.field(c, component, "enabled") == 0,
		}
		if o.count++; o.IsA(c, "javax/swing/JMenu") {
			c = vm.Ref(o.field(c, "javax/swing/JMenu", "popupMenu"))
		}
		outlined.Children = o.components(vm.Ref(o.field(c, "java/awt/Container", "component")))
		all = append(all, outlined)
	}
	return all
}

func (o *outliner) text(c vm.Ref) string {
	for class, name := range map[string]string{"javax/swing/AbstractButton": "text", "javax/swing/JLabel": "text", "java/awt/Frame": "title", "java/awt/Dialog": "title"} {
		if caption := o.field(c, class, name); caption != 0 {
			return o.String(vm.Ref(caption))
		}
	}
	const gaps = "javax/swing/text/GapVector"
	document := vm.Ref(o.field(c, "javax/swing/text/JTextComponent", "model"))
	content := vm.Ref(o.field(document, "javax/swing/text/AbstractDocument", "data"))
	array := vm.Ref(o.field(content, gaps, "array"))
	if array == 0 {
		return ""
	}
	var units []uint16
	for i := 0; i < o.Heap.Len(array) && len(units) <= longestText; i++ {
		if i < int(o.field(content, gaps, "g0")) || i >= int(o.field(content, gaps, "g1")) {
			units = append(units, uint16(o.Element(array, i)))
		}
	}
	return cf.Text(cf.EncodeString(units[:max(len(units)-1, 0)])) // a document ends in a line break of its own
}
