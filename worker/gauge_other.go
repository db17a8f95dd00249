//go:build !linux

package worker

import "errors"

type gauge struct{}

func openGauge(int) (gauge, error) { return gauge{}, errors.ErrUnsupported }

func (gauge) resident() (int64, error) { return 0, errors.ErrUnsupported }

func (gauge) close() {}
