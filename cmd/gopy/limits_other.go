//go:build !linux

package main

func isCramped() bool { return false }
