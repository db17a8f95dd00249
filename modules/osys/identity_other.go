//go:build !unix

package osys

import "io/fs"

func identity(fs.FileInfo) (inode, device, links uint64) { return 0, 0, 1 }
