package fmath

import "math"

const (
	halfLogTauHi = 0.9189385332046728
	halfLogTauLo = -3.8782941580672414e-17
	// stirlingFrom is where Stirling's series becomes accurate enough.
	stirlingFrom = 20
)

func (a dd) log() dd { return log(a.hi).plus(a.lo / a.hi) }

// logGamma returns log(gamma(x)) for 0 < x < 1e300.
func logGamma(x dd) dd {
	var shift dd
	if x.hi < stirlingFrom {
		shift = x.log()
		rising := dd{1, 0}
		for x = x.plus(1); x.hi < stirlingFrom; x = x.plus(1) {
			rising = rising.mul(x)
		}
		shift = shift.add(rising.log())
	}
	w := 1 / (x.hi * x.hi)
	tail := -w / x.hi * (1.0/360 - w*(1.0/1260-w*(1.0/1680-w*(1.0/1188-w*(691.0/360360-w*(1.0/156))))))
	series := dd{1, 0}.div(x.times(12)).plus(tail)
	return x.plus(-0.5).mul(x.log()).sub(x).add(dd{halfLogTauHi, halfLogTauLo}).add(series).sub(shift)
}

// signedLogGamma returns log|gamma(x)| and the sign of gamma(x), away from the poles.
func signedLogGamma(x float64) (dd, float64) {
	if x > 0 {
		return logGamma(dd{x, 0}), 1
	}
	if x > -1e-30 {
		return log(-x).neg(), -1
	}
	pi := dd{2 * halfPiHi, 2 * halfPiMid}
	turn := math.Mod(-x, 2)
	quarters := nearest(2 * turn)
	sin, sign := sine(int(quarters), pi.times(turn-quarters/2)), -1.0
	if sin.hi < 0 {
		sin, sign = sin.neg(), 1
	}
	return pi.div(sin).log().sub(logGamma(sum(1, -x))), sign
}

func isPole(x float64) bool { return x <= 0 && x == math.Floor(x) }

// Gamma returns the gamma function of x.
func Gamma(x float64) float64 {
	if !IsFinite(x) || isPole(x) || x > 172 {
		return math.Gamma(x)
	}
	if x == math.Floor(x) {
		factorial := dd{0x1p-100, 0}
		for n := 2.0; n < x; n++ {
			factorial = factorial.times(n)
		}
		return factorial.scaled(100)
	}
	l, sign := signedLogGamma(x)
	return sign * exp(l)
}

// Lgamma returns the logarithm of the magnitude of the gamma function of x.
func Lgamma(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case isPole(x):
		return math.Inf(1)
	case x == 1 || x == 2:
		return 0
	case x >= 1e300:
		return x * (Log(x) - 1)
	}
	l, _ := signedLogGamma(x)
	return l.hi
}
