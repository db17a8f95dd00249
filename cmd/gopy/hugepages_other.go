//go:build !linux

package main

func adviseHugePages(int) bool { return false }
