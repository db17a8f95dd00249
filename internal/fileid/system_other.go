//go:build !unix

package fileid

import "io/fs"

func ofSystem(fs.FileInfo) ID { return ID{Links: 1} }
