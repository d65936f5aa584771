; SHOP3's PDDL-style items: ovens are lit while there is gas for them.
(defdomain (bakery :type pddl-domain) (
  (:requirements :typing :fluents)
  (:types oven stove - burner)
  (:constants range - stove)
  (:predicates (lit ?b - burner))
  (:functions (needs ?b - burner) (gas))
  (:action light
    :parameters (?b - burner)
    :precondition (and (not (lit ?b)) (>= (gas) (* 2 (needs ?b))))
    :effect (and (lit ?b) (decrease (gas) (needs ?b))))
  (:action close-up
    :parameters ()
    :effect (and (assign (gas) 0) (forall (?o - oven) (when (lit ?o) (not (lit ?o)))))
    :cost 3)
  (:derived (warm ?b - burner) (or (lit ?b) (= (needs ?b) 0)))
  (:pddl-method (bake) more (and (oven ?o) (not (warm ?o))) (:ordered (!light ?o) (bake)))
  (:pddl-method (bake) (and (forall (?o - oven) (warm ?o)) (exists (?s - stove) (warm ?s))) ((!close-up)))))

(defproblem dawn bakery
  ((oven big) (= (needs big) 2) (= (needs range) 0) (= (gas) 5))
  ((bake)))
