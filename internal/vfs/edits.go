package vfs

import (
	"maps"
	"path"
	"slices"
	"syscall"
)

// Edit is one way in which a model differs from the real files.
type Edit struct {
	Path string `json:"path"`
	// Mode, with the file's type, is 0 if nothing is there any more.
	Mode uint32 `json:"mode,omitempty"`
	// Origin is the real path of what is there, or "" if it was made in the model.
	Origin string `json:"origin,omitempty"`
	// Data is the contents, or a link's target, if Written is set.
	Written bool   `json:"written,omitempty"`
	Data    []byte `json:"data,omitempty"`
}

// Edits lists what Apply must do to another model, for it to hold the same names, modes and contents.
func (m *Model) Edits() []Edit { return m.root.appendEdits(nil, "/") }

func (n *node) appendEdits(edits []Edit, folder string) []Edit {
	for _, name := range slices.Sorted(maps.Keys(n.children)) {
		child, at, origin := n.children[name], path.Join(folder, name), path.Join(n.origin, name)
		if child == nil {
			if _, err := (Real{}).Stat(origin, false); n.origin != "" && err == nil {
				edits = append(edits, Edit{Path: at})
			}
			continue
		}
		written := !child.Is(syscall.S_IFDIR) && child.loaded && child.Modified == n.model.now
		if written || child.restricted || child.origin != origin {
			edit := Edit{Path: at, Mode: child.Mode, Origin: child.origin, Written: written}
			if written {
				edit.Data = slices.Clone(child.data)
			}
			edits = append(edits, edit)
		}
		edits = child.appendEdits(edits, at)
	}
	return edits
}

// Apply repeats another model's Edits on one that has none of its own.
func (m *Model) Apply(edits []Edit) error {
	for _, edit := range edits {
		if err := m.apply(edit); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) apply(edit Edit) error {
	e, err := m.locate(edit.Path, false)
	if err != nil {
		return err
	} else if len(e.folders) == 0 {
		return syscall.EBUSY
	}
	var n *node
	switch {
	case edit.Origin != "":
		if n, err = m.adopt(edit.Origin); err != nil {
			return err
		}
	case edit.Mode != 0:
		n = m.newNode(e.path, edit.Mode)
	}
	if n != e.node {
		e.bind(n)
	}
	if n == nil {
		return nil
	}
	if n.Mode != edit.Mode {
		n.edit(func(s *status) { s.Mode, s.restricted = s.Mode&^PermissionBits|edit.Mode&PermissionBits, true })
	}
	if !edit.Written {
		return nil
	}
	if err := n.Truncate(0); err != nil {
		return err
	}
	return n.WriteAt(edit.Data, 0)
}

// ReadFile returns the contents of a regular file, or nil if there is none that can be read.
func (m *Model) ReadFile(name string) []byte {
	e, err := m.find(name, true)
	if err != nil || !e.node.Is(syscall.S_IFREG) || e.node.load() != nil {
		return nil
	}
	return append([]byte{}, e.node.data...)
}
