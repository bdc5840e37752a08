// Package region reserves large stretches of address space outside Go's heap. A region never
// moves, costs only the pages that are touched, and gives Go's collector nothing to scan.
package region

import (
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Reserve returns count zeroed elements. T must hold no Go pointers.
func Reserve[T any](count int) ([]T, error) {
	var element T
	size := count * int(unsafe.Sizeof(element))
	bytes, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
	if err != nil {
		return nil, fmt.Errorf("cannot reserve %d MiB of address space: %w", size>>20, err)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), count), nil
}

// ReserveWords is Reserve, for a region that begins so many words into a page. Regions whose first words
// are used together should differ in that, or processors take a read of one for a read of what another was just given.
func ReserveWords(count, offset int) ([]uint64, error) {
	words, err := Reserve[uint64](offset + count)
	if err != nil {
		return nil, err
	}
	return words[offset:], nil
}

// Release unmaps a region, whatever its length is now.
func Release[T any](reserved []T) {
	if cap(reserved) > 0 {
		bytes := Bytes(reserved[:cap(reserved)])
		offset := int(uintptr(unsafe.Pointer(&bytes[0]))) % os.Getpagesize()
		_ = unix.Munmap(unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(&bytes[0]), -offset)), offset+len(bytes))) // fails only for a slice that is not a region
	}
}

// Discard hands a page-aligned part of a region back to the system. Its contents are undefined after.
func Discard[T any](part []T) {
	_ = unix.Madvise(Bytes(part), unix.MADV_DONTNEED) // advice: ignoring it only costs memory
}

// Bytes views a slice as its bytes.
func Bytes[T any](elements []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), len(elements)*int(unsafe.Sizeof(element)))
}

// View reinterprets a slice as one of another type of the same size.
func View[To, From any](elements []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(elements))), len(elements))
}
