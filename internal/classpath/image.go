package classpath

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

const (
	imageMagic      = 0xCAFEDADA
	imageMajor      = 1
	imageHeaderSize = 28
	hashMultiplier  = 0x01000193

	packedMagic      = 0xCAFEFAFA
	packedHeaderSize = 29
)

var (
	errImageTruncated = errors.New("the image is truncated")
	errImageDamaged   = errors.New("the image is damaged")
)

// image reads the jimage format of a JDK's lib/modules: a perfect hash table of named resources.
type image struct {
	order                        binary.ByteOrder
	redirects, offsets           []byte // two tables of 32-bit entries
	locations, strings, contents []byte
}

// location holds the attributes of a resource, by kind.
type location [8]uint64

const (
	attrModule = 1 + iota
	attrParent
	attrBase
	attrExtension
	attrOffset
	attrPackedSize
	attrSize
)

func parseImage(data []byte) (*image, error) {
	if len(data) < imageHeaderSize {
		return nil, errImageTruncated
	}
	im := &image{order: binary.LittleEndian}
	if im.order.Uint32(data) != imageMagic {
		im.order = binary.BigEndian
	}
	word := func(i int) uint64 { return uint64(im.order.Uint32(data[4*i:])) }
	if word(0) != imageMagic {
		return nil, errors.New("it is not a module image")
	}
	if major := word(1) >> 16; major != imageMajor {
		return nil, fmt.Errorf("the image has the unknown format %d", major)
	}
	if word(4) == 0 {
		return nil, errImageDamaged
	}
	rest := data[imageHeaderSize:]
	sizes := [...]uint64{4 * word(4), 4 * word(4), word(5), word(6)}
	for i, section := range [...]*[]byte{&im.redirects, &im.offsets, &im.locations, &im.strings} {
		if sizes[i] > uint64(len(rest)) {
			return nil, errImageTruncated
		}
		*section, rest = rest[:sizes[i]], rest[sizes[i]:]
	}
	im.contents = rest
	return im, nil
}

func imageHash(name string, seed uint32) uint32 {
	for i := range len(name) {
		seed = seed*hashMultiplier ^ uint32(name[i])
	}
	return seed & 0x7FFFFFFF
}

// resource returns the content of "/module/folder/file", or nil if there is no such resource.
func (im *image) resource(name string) ([]byte, error) {
	length := uint32(len(im.redirects) / 4)
	var index uint32
	switch redirect := int32(im.order.Uint32(im.redirects[imageHash(name, hashMultiplier)%length*4:])); {
	case redirect == 0:
		return nil, nil
	case redirect < 0:
		index = uint32(-1 - redirect)
	default:
		index = imageHash(name, uint32(redirect)) % length
	}
	loc, err := im.location(index)
	var buffer [256]byte
	if err != nil || string(im.appendName(buffer[:0], &loc)) != name {
		return nil, err
	}
	return im.content(&loc)
}

func (im *image) location(index uint32) (loc location, err error) {
	if uint64(index) >= uint64(len(im.offsets)/4) {
		return loc, errImageDamaged
	}
	rest := from(im.locations, uint64(im.order.Uint32(im.offsets[index*4:])))
	for len(rest) > 0 {
		kind, size := int(rest[0]>>3), int(rest[0]&7)+1
		if kind == 0 {
			return loc, nil
		}
		if kind >= len(loc) || size >= len(rest) {
			break
		}
		for _, b := range rest[1 : 1+size] {
			loc[kind] = loc[kind]<<8 | uint64(b)
		}
		rest = rest[1+size:]
	}
	return loc, errImageDamaged
}

// from returns what follows an offset, which is nothing if that is out of range.
func from(data []byte, offset uint64) []byte { return data[min(offset, uint64(len(data))):] }

func (im *image) text(offset uint64) []byte {
	text, _, _ := bytes.Cut(from(im.strings, offset), []byte{0})
	return text
}

func (im *image) appendName(name []byte, loc *location) []byte {
	if module := im.text(loc[attrModule]); len(module) > 0 {
		name = append(append(append(name, '/'), module...), '/')
	}
	if parent := im.text(loc[attrParent]); len(parent) > 0 {
		name = append(append(name, parent...), '/')
	}
	name = append(name, im.text(loc[attrBase])...)
	if extension := im.text(loc[attrExtension]); len(extension) > 0 {
		name = append(append(name, '.'), extension...)
	}
	return name
}

func (im *image) content(loc *location) ([]byte, error) {
	size, packed := loc[attrSize], loc[attrPackedSize] != 0
	if packed {
		size = loc[attrPackedSize]
	}
	data := from(im.contents, loc[attrOffset])
	if size > uint64(len(data)) {
		return nil, errImageTruncated
	}
	if packed {
		return im.unpack(data[:size], loc[attrSize])
	}
	return data[:size:size], nil
}

func (im *image) unpack(data []byte, size uint64) ([]byte, error) {
	if len(data) < packedHeaderSize || im.order.Uint32(data) != packedMagic {
		return nil, errImageDamaged
	}
	if method := im.text(uint64(im.order.Uint32(data[20:]))); string(method) != "zip" {
		return nil, fmt.Errorf("the image is compressed with %q, and only zip is supported", method)
	}
	stream, err := zlib.NewReader(bytes.NewReader(data[packedHeaderSize:]))
	if err == nil {
		data, err = readExactly(stream, size)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errImageDamaged, err)
	}
	return data, nil
}

// moduleOf returns the module that holds a package such as "java/lang", or "".
func (im *image) moduleOf(pkg string) (string, error) {
	// The rows are pairs: whether the module merely has subpackages, and its name.
	rows, err := im.resource("/packages/" + strings.ReplaceAll(pkg, "/", "."))
	for ; len(rows) >= 8; rows = rows[8:] {
		if im.order.Uint32(rows) == 0 {
			return string(im.text(uint64(im.order.Uint32(rows[4:])))), nil
		}
	}
	return "", err
}
