"""Turn a parsed domain into Python functions. This method:

    (:method (reach ?goal)
      ((at ?here) (road ?here ?next) (not (closed ?next)))
      ((!walk ?next) (reach ?goal)))

becomes a generator of the ways to do its task. Each goal opens a block, which runs once for each answer:

    def compiled(r, task):                                 # r is the search's `Run`
        _, v0 = task                                       # (reach ?goal)
        v1 = False                                         # whether a branch has held
        if not v1:
            r.fuel -= 1                                    # so that limits end a runaway precondition
            if not r.fuel: r.refuel()
            for v2 in r.state[k3].get((), ()):             # (at ?here): k3 indexes `at` by nothing
                v4 = v2[1]
                r.fuel -= 1
                if not r.fuel: r.refuel()
                for v5 in r.state[k6].get(v4, ()):         # (road ?here ?next): k6, `road` by ?here
                    v7 = v5[2]
                    if not (k8, v7) in r.facts:            # (not (closed ?next)): k8 is "closed"
                        v1 = True
                        yield task, k11, ((k9, v7), (k10, v0)), False  # k11 is the branch; see `Way`

Read `program` (operators and methods), `goals` (conditions), `source` (terms) and `prover` (axioms).
"""
