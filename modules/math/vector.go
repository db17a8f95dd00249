package math

import (
	"math"

	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/fmath"
	"github.com/gopy/gopy/object"
)

// fewCoordinates is as many as most vectors have.
const fewCoordinates = 4

// vector converts values to floats, which are in room if they are few.
func vector(t *object.Thread, values []object.Value, room *[fewCoordinates]float64) ([]float64, error) {
	if len(values) <= len(room) {
		return room[:len(values)], floats(t, values, room[:len(values)])
	}
	if err := t.Charge(8 * len(values)); err != nil {
		return nil, err
	}
	out := make([]float64, len(values))
	var err error
	for at := 0; at < len(out) && err == nil; at += budget.PieceBytes {
		piece := out[at:min(at+budget.PieceBytes, len(out))]
		if err = floats(t, values[at:], piece); err == nil {
			err = t.Spend(len(piece) / 4)
		}
	}
	return out, err
}

func hypot(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	v, err := vector(t, args, new([fewCoordinates]float64))
	if err != nil {
		return object.Value{}, err
	}
	length, err := fmath.Norm(t, v)
	return t.NewFloat(object.FloatType, length), err
}

// coordinates takes what a tuple holds, whatever its class says.
func coordinates(t *object.Thread, point object.Value) ([]object.Value, error) {
	if tuple := point.Tuple(); tuple != nil {
		return tuple.Items, nil
	}
	return t.Items(point)
}

func dist(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var points [2][]float64
	var rooms [2][fewCoordinates]float64
	for i, arg := range args {
		values, err := coordinates(t, arg)
		if err == nil {
			points[i], err = vector(t, values, &rooms[i])
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	if len(points[0]) != len(points[1]) {
		return object.Value{}, t.Raise(object.ValueError, "both points must have the same number of dimensions")
	}
	for i, x := range points[1] {
		points[0][i] -= x
	}
	length, err := fmath.Norm(t, points[0])
	return t.NewFloat(object.FloatType, length), err
}

func fsum(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var finite fmath.Sum
	var infinite, special float64
	err := t.Each(args[0], func(v object.Value) error {
		switch x, err := t.ToFloat(v); {
		case err != nil:
			return err
		case !fmath.IsFinite(x):
			if special, finite = special+x, (fmath.Sum{}); isInf(x) {
				infinite += x
			}
		case !finite.Add(x):
			return t.Raise(object.OverflowError, "intermediate overflow in fsum")
		}
		return nil
	})
	switch {
	case err != nil:
		return object.Value{}, err
	case math.IsNaN(infinite):
		return object.Value{}, t.Raise(object.ValueError, "-inf + inf in fsum")
	case special != 0:
		return t.NewFloat(object.FloatType, special), nil
	}
	return object.Float(finite.Total()), nil
}

func prod(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	t.Push(args[1])
	at := t.Height() - 1
	err := t.Each(args[0], func(v object.Value) error {
		total, err := t.Binary(object.Mul, t.Above(at)[0], v)
		t.Above(at)[0] = total
		return err
	})
	return t.Above(at)[0], err
}

// plainFactor returns a built-in number that a float holds.
func plainFactor(v object.Value) (float64, bool) {
	if v.IsSmall() || v.IsBool() {
		return float64(v.Small()), true
	}
	return v.PlainFloat(), v.IsPlainFloat()
}

// sumProd adds in extended precision for as long as the products are of floats.
func sumProd(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	p, err := t.Iter(args[0])
	if err != nil {
		return object.Value{}, err
	}
	q, err := t.Iter(args[1])
	if err != nil {
		return object.Value{}, err
	}
	total, mark := object.Int(0), t.Mark()
	var dot fmath.Dot
	for precise, pending := true, false; ; {
		t.Release(mark)
		t.Push(total)
		a, b, err := nextPair(t, p, q)
		if err != nil {
			return object.Value{}, err
		}
		x, xPlain := plainFactor(a)
		y, yPlain := plainFactor(b)
		if precise && xPlain && yPlain && (a.IsPlainFloat() || b.IsPlainFloat()) && dot.Add(x, y) {
			pending = true
			continue
		}
		if pending {
			total, err = t.Binary(object.Add, total, object.Float(dot.Total()))
		}
		if err != nil || a.Absent() {
			return total, err
		}
		precise, pending = precise && !pending && a.IsInt() && b.IsInt(), false
		t.Push(total)
		if a, err = t.Binary(object.Mul, a, b); err == nil {
			total, err = t.Binary(object.Add, total, a)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
}

// nextPair roots the items that it returns.
func nextPair(t *object.Thread, p, q object.Value) (a, b object.Value, err error) {
	if a, err = t.Next(p); err == nil {
		t.Push(a)
		b, err = t.Next(q)
		t.Push(b)
	}
	if err == nil && a.Absent() != b.Absent() {
		err = t.Raise(object.ValueError, "Inputs are not the same length")
	}
	return a, b, err
}
