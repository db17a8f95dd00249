//go:build !linux

package main

func warmUp(int) {}
