package testgen

import (
	"strconv"
	"strings"

	cf "github.com/sojourner-mc/sojourner/internal/classfile"
	"github.com/sojourner-mc/sojourner/internal/envgen/javasrc"
)

// grouped gathers the items that have the same key, in the order of their first appearance.
func grouped[T any](items []T, key func(T) string) (groups [][]T) {
	index := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, known := index[k]; !known {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}

func pointers(calls []Call) []*Call {
	all := make([]*Call, len(calls))
	for i := range calls {
		all[i] = &calls[i]
	}
	return all
}

func (c *Call) methodKey() string { return c.Class + "." + c.Method + c.Descriptor }

// signature names the method, as in shop.Cart.add(Item, int).
func (c *Call) signature() string {
	params, _ := cf.SplitDescriptor(c.Descriptor)
	for i, param := range params {
		params[i] = cf.Text(javasrc.Simple(param))
	}
	return javasrc.Dotted(c.Class) + "." + cf.Text(c.Method) + "(" + strings.Join(params, ", ") + ")"
}

func paths(n int) string {
	if n == 1 {
		return "1 path"
	}
	return strconv.Itoa(n) + " paths"
}
