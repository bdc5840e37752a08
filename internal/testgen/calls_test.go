package testgen

import (
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

const (
	cart = "shop/Cart"
	item = "shop/Cart$Item"
	pair = "shop/Cart$Pair"
)

func number(descriptor string, n int64) Value { return Value{Descriptor: descriptor, Bits: uint64(n)} }
func integer(n int64) Value                   { return Value{Descriptor: "I", Bits: uint64(uint32(n))} }
func double(x float64) Value                  { return Value{Descriptor: "D", Bits: math.Float64bits(x)} }
func ref(o *Object) Value                     { return Value{Descriptor: javasrc.TypeOf(o.Class), Object: o} }
func none(class string) Value                 { return Value{Descriptor: javasrc.TypeOf(class)} }

func as(class string, v Value) Value {
	return Value{Descriptor: javasrc.TypeOf(class), Object: v.Object}
}

func str(text string, more ...uint16) Value {
	return ref(&Object{Class: "java/lang/String", Kind: String, Text: append(utf16.Encode([]rune(text)), more...)})
}

func box(class string, v Value) Value {
	return ref(&Object{Class: "java/lang/" + class, Kind: Box, Elements: []Value{v}})
}

func array(class string, elements ...Value) Value {
	return ref(&Object{Class: class, Kind: Array, Elements: elements})
}

func instance(class string, fields ...Field) Value { return ref(&Object{Class: class, Fields: fields}) }

// unchanged is an input as a result.
func unchanged(input Value) Value {
	if input.Object != nil {
		result := *input.Object
		result.Input, input.Object = input.Object, &result
	}
	return input
}

// returning is a static call, whose descriptor comes from its values.
func returning(result Value, class, method string, args ...Value) Call {
	call := Call{Class: class, Method: method, Descriptor: "("}
	for _, arg := range args {
		call.Args, call.Descriptor = append(call.Args, Argument{Name: "node", Value: arg}), call.Descriptor+arg.Descriptor
	}
	if call.Descriptor += ")" + result.Descriptor; result != void {
		call.Result = &result
	}
	return call
}

var void = Value{Descriptor: "V"}

func throwing(thrown, class, method string, args ...Value) Call {
	call := returning(void, class, method, args...)
	call.Throws = thrown
	return call
}

func on(receiver Value, call Call) Call {
	call.Receiver = &receiver
	return call
}

func echoCalls() (calls []Call) {
	echo := func(method string, values ...Value) {
		for _, v := range values {
			calls = append(calls, returning(unchanged(v), "Echo", method, v))
		}
	}
	echo("whole", integer(math.MinInt32), integer(-1), integer(-1))
	calls[0].Condition = []string{"*/ \\u000a \\\\u000a \\\\\\u \n é \\", strings.Repeat("x", 500)}
	calls[1].Condition = slices.Repeat([]string{"x < 0"}, 500)
	echo("wide", number("J", math.MaxInt64), number("J", -1<<40))
	echo("tiny", number("B", -128))
	echo("letter", number("C", '\''), number("C", '\n'), number("C", '\\'), number("C", 0xd800), number("C", 0))
	echo("single", number("F", int64(math.Float32bits(1e-45))), number("F", 0x7fc00000), number("F", 1<<31))
	echo("real", double(math.Copysign(0, -1)), double(math.Inf(-1)), double(1e300))
	echo("text", str(""), str("\"\\u000a*/'\r\né😀", 0xd800, '\\', 0xdc00), none("java/lang/String"), str(strings.Repeat("€x", 20_000)+strings.Repeat("y", 70_000)))
	echo("rows", array("[[D", array("[D", double(0.5)), none("[D")))
	echo("size", as("Echo$Size", ref(&Object{Class: "Echo$Size$1", Kind: Enum, Constant: "LARGE"})))
	sparse := slices.Repeat([]Value{number("S", -3)}, 100_000)
	sparse[77] = number("S", 0)
	for _, shorts := range [][]Value{sparse, sparse[76:78]} {
		calls = append(calls, returning(array("[S", shorts...), "Echo", "shorts", array("[S", shorts...)))
	}
	same := func(result int64, x, y Value) Call {
		return returning(number("Z", result), "Echo", "same", as(javasrc.Object, x), as(javasrc.Object, y))
	}
	large, ints := box("Integer", integer(1000)), array("[I")
	return append(calls,
		same(1, large, large), same(1, ints, ints), same(0, str("a"), str("a")), same(0, box("Byte", number("B", 1)), box("Byte", number("B", 1))),
		same(0, box("Long", number("J", 1)), str("1")),
		returning(number("J", 0x7ff8<<48+1), "Echo", "bits", number("D", 0x7ff8<<48+1)),
		returning(integer(-1), "Echo", "count", none("[Ljava/lang/Object;")),
		returning(integer(1), "Echo", "count", array("[Ljava/lang/Object;", none(javasrc.Object))),
		returning(as(javasrc.Object, ref(&Object{Class: "java/util/ImmutableCollections$ListN", Kind: Opaque})), "Echo", "list"),
		on(instance("Echo"), returning(void, "Echo", "divide", integer(1))),
		on(instance("Echo"), throwing("java/lang/ArithmeticException", "Echo", "divide", integer(0))))
}

func newItem(price int64) Value {
	return instance(item, Field{item, "price", integer(price)}, Field{item, "next", none(item)})
}

func newCart(first Value) Value {
	return instance(cart, Field{cart, "limit", integer(9)}, Field{cart, "first", first})
}

func newPair(left, rest Value) Value {
	return instance(pair, Field{pair, "left", as(javasrc.Object, left)}, Field{pair, "rest", rest})
}

func cartCalls() []Call {
	ring, ringAfter := newItem(2), newItem(6)
	ring.Object.Fields[1].Value, ringAfter.Object.Fields[1].Value, ringAfter.Object.Input = ring, ringAfter, ring.Object
	second := on(newCart(ring), returning(ringAfter, cart, "second"))
	second.Statics = []Field{{cart, "rate", integer(3)}}

	loop := newPair(str("a"), none(pair))
	loop.Object.Fields[1].Value = newPair(str("b"), loop)
	built := returning(void, cart, "<init>", integer(9))
	built.Result = new(newCart(none(item)))
	const gift, note, slot = "shop/Cart$Gift", "shop/Cart$Note", "shop/Cart$Slot"
	sealed := instance(note, Field{note, "seal", ref(&Object{Class: "shop/Cart$Seal", Kind: Enum, Constant: "WAX"})})
	comparable := func(v Value) Value { return as("java/lang/Comparable", v) }
	return []Call{
		second, built,
		throwing("java/io/IOException", cart, "<init>", integer(-1)),
		throwing("shop/Cart$Secret", cart, "hide"),
		throwing("java/lang/AssertionError", cart, "größe", integer(0)),
		returning(integer(4), cart, "prices", instance(gift, Field{item, "price", integer(0)}, Field{gift, "price", integer(4)})),
		returning(newPair(str("new"), unchanged(loop)), cart, "prepend", loop),
		returning(comparable(str("a")), cart, "first", comparable(str("a")), comparable(box("Integer", integer(1)))),
		returning(unchanged(sealed), cart, "head", array("[L"+note+";", sealed)),
		returning(integer(1), cart, "kind", none(javasrc.Object)),
		returning(integer(1), cart, "kind", as(javasrc.Object, str("a"))),
		returning(number("Z", 0), "shop/node", "isNull", instance("shop/node")),
		on(instance(slot, Field{slot, "this$0", newCart(none(item))}), returning(integer(9), slot, "room")),
		returning(void, slot, "<init>", newCart(none(item))),
	}
}

func spanCall() Call {
	const span = "shop/Span"
	holder := newPair(none(span), none(pair))
	receiver := instance(span, Field{span, "from", number("J", 1)}, Field{span, "pair", holder})
	holder.Object.Fields[0].Object = receiver.Object
	return on(receiver, returning(instance(span, Field{span, "from", number("J", 2)}, Field{span, "pair", unchanged(holder)}), span, "next"))
}

// bareClass has static methods without code, which is enough to write their tests.
func bareClass(name string, methods ...cf.Member) Classes {
	class := &cf.Class{Name: name, Methods: methods}
	return func(asked string) *cf.Class { return map[string]*cf.Class{name: class}[asked] }
}
