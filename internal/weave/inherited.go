package weave

import (
	cf "github.com/sojourner-mc/sojourner/internal/classfile"
)

// AdviseInherited asks to see the methods that the class inherits from the program's other classes, as virtual
// calls reach them. Each is shown as a bridge that calls the inherited method. A weaver calls it before it returns.
func (c *Class) AdviseInherited(advise Adviser) { c.inherited = append(c.inherited, advise) }

// Inherit returns the bridge, with its advice, through which the class calls an owner's method; nil if it needs none.
func (p *Plan) Inherit(owner *cf.Class, inherited *cf.Member) (*Woven, error) {
	if len(p.class.inherited) == 0 || inherited.Access&cf.AccBridge != 0 {
		return nil, nil
	}
	bridge := *inherited
	bridge.Access |= cf.AccBridge | cf.AccSynthetic
	file, member, err := p.class.Rewrite(&bridge, func(a *cf.Asm) {
		_, result := cf.SplitDescriptor(bridge.Descriptor)
		target := cf.Ref{Class: owner.Name, Name: bridge.Name, Descriptor: bridge.Descriptor, Interface: owner.Access&cf.AccInterface != 0}
		a.LoadParams().InvokeRef(cf.Invokespecial, target).Return(result)
	})
	if err != nil {
		return nil, err
	}
	class := *p.class
	class.Class = file
	return (&Plan{&class, class.inherited}).Weave(member)
}
