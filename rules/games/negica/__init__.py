"""NEGICA: two players race to run school festival events while sabotaging each other's."""
