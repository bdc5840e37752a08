// Package resources serves the resources in the JDK's image. The JDK would map the whole image as
// a buffer; we answer for its reader instead, so that only what is read enters the heap.
package resources

import (
	"github.com/sojourner-mc/sojourner/internal/jdk/host"
	"github.com/sojourner-mc/sojourner/internal/vm"
)

const (
	reader   = "jdk/internal/jimage/ImageReader"
	location = "jdk/internal/jimage/ImageLocation"
	// nameField holds a location's full name in the image.
	nameField = "vm$name"
)

// Register adds this area to a library.
func Register(l *vm.Library) {
	browsing := host.Refuse("browsing the JDK's image")
	l.Class(reader+"Factory").
		Native("<clinit>", host.Nothing).
		Native("get", browsing).
		Native("getImageReader", func(c *vm.Call) { c.ReturnRef(c.New(c.Class(reader))) })
	l.Class(reader).
		Native("open findNode getRootDirectory getEntryNames getModuleNames getAttributes", browsing).
		Native("releaseByteBuffer", host.Nothing).
		Native("verifyLocation", func(c *vm.Call) {
			_, found := c.JDK.Resource(fullName(c))
			c.ReturnBool(found)
		}).
		Native("findLocation", findLocation).
		Native("getResource(L"+location+";)[B", func(c *vm.Call) { c.ReturnRef(c.NewBytes(contents(c, c.Ref(1)))) }).
		Native("getResourceBuffer", func(c *vm.Call) {
			c.Return(c.CallStatic("java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;", uint64(c.NewBytes(contents(c, c.Ref(1))))))
		})
	l.Class(location).AddField(nameField, "Ljava/lang/String;").
		Native("getUncompressedSize", func(c *vm.Call) { c.ReturnLong(int64(len(contents(c, c.Ref(0))))) })
}

// fullName joins a module and a name, unless the only argument is already the full name.
func fullName(c *vm.Call) string {
	if len(c.Args()) == 2 {
		return c.Text(1)
	}
	return "/" + c.Text(1) + "/" + c.Text(2)
}

func findLocation(c *vm.Call) {
	name := fullName(c)
	if _, found := c.JDK.Resource(name); found {
		object := c.New(c.Class(location))
		c.SetRefField(object, nameField, c.NewString(name))
		c.ReturnRef(object)
	}
}

func contents(c *vm.Call, object vm.Ref) []byte {
	data, _ := c.JDK.Resource(c.String(c.RefField(object, nameField)))
	return data
}
