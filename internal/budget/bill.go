package budget

// A Bill is what some work has cost. Whoever gets its result from a cache pays the same, so that no
// run's steps or memory depend on the runs before it.
type Bill struct{ steps, bytes int }

// Noting returns a Meter that adds to b all that it passes on to m.
func (b *Bill) Noting(m Meter) Meter { return noting{b, m} }

// Pay charges and spends all that b has noted.
func (b *Bill) Pay(m Meter) error {
	if err := m.Charge(b.bytes); err != nil {
		return err
	}
	return m.Spend(b.steps - b.bytes/BytesPerStep)
}

type noting struct {
	bill *Bill
	next Meter
}

func (n noting) Spend(steps int) error {
	n.bill.steps += steps
	return n.next.Spend(steps)
}

func (n noting) Charge(bytes int) error {
	n.bill.bytes += bytes
	n.bill.steps += bytes / BytesPerStep // As a Run spends for filling them.
	return n.next.Charge(bytes)
}
