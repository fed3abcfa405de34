"""Seeded formulas that use every part of the language, for a grid of 2 x 3."""

CELLS = [f"R{row}C{col}" for row in (1, 2) for col in (1, 2, 3)]
# In a form, N is a number, T a truth, L a list of cells, C a cell and W what joins cells.
FORMS = {
    "N": """@C; @C; digit(@C); 1; 2; 3; -2; 5; height(@C); total | (@N + @N); (@N - @N); (@N * @N); (@N / @N);
        (@N // @N);
        (@N % @N); (@N % 2); (@N ** 2); abs(@N - @N); (@N if @T else @N); sum(@L); sum(@L); product(@L);
        min(@L); max(@L);
        mean(@L); len(@L); count(@L, @N); number(@L); gcd(@C, @N); index(@L, @N); len(set(@L)); sorted(@L)[1];
        count(c > @N for c in @L); len(area(@C, @W)); sum(area(@C, @W)); len(areas(@W)); distance(@C, @C, @W);
        degree(@C, @W); count(odd(c) for c in area(@C, @W)); len(runs(rows[0], @W)); fence(@C)""",
    "T": """shaded(@C); odd(@C); @C < @C; @C == @C; loop(@C); zone(@C, @C) | @N == @N; @N == @N; @N != @N;
        @N < @N; @N >= @N;
        (@T and @T); (@T or @T); (not @T); implies(@T, @T); (@T if @T else @T); @N in [1, 3, 4]; @C in @L; prime(@N);
        square(@N); even(@N); distinct(@L); same(@L); consecutive(@L); increasing(@L); distinct(@N, @N, @N);
        same(@N, @N, @N); consecutive(@N, @N, @N); exactly(1, [@T, @T]); @L == @L; set(@L) == set(@L); connected(@W);
        connected(@W, @L); one_loop(@W); one_path(@W); no_2x2(@L);
        no_touching(@W); sum(figures(@N)) == 2; abs(sum(@L) - sum(@L)) > 1; sum(@L) != sum(@L); @C * @C == @C;
        all(count(grid + grid, c) > c for c in @L);
        (len(area(R1C1, @W)) < 4 and len(area(R2C3, shaded)) == 2 and connected(shaded, [R2C3]));
        all(len(a) <= 2 for a in areas(@W)); sum(area(R1C1, digit)) < len(area(@C, digit)) + @N;
        all(distinct(a) for a in areas(@W)); max(@C, @C) - @C == @C; straight(@C, @W); turns(@C, @W); inside(@C, @W);
        all(a <= b for a, b in pairs(@L)); all(len(area(c, @W)) <= @N for c in grid); len(area(@C, @W)) == 2;
        all(sum(a) > 2 for a in areas(@W)); product(@L) == 6; sum(@L) == 5; abs(@C - @C) == 1""",
    "L": """rows[0]; rows[1]; columns[1]; grid; shaded; [@C, @C, @C] | [c for c in @L if c > @N]; (@L + @L);
        (@L - @L);
        (@L & @L); @L[:@N]; @L[1:]; reversed(@L); before(@L, 2); after(@L, shaded); between(@L, 1, 3); visible(@L);
        area(@C, @W); seen(@C, @W); neighbours(@C); linked(@C, loop)""",
    "C": "; ".join(CELLS) + " | first(@L); nth(rows[0], @N); shift(@C, right, @N); at(1, @N); @L[-1]",
    "W": """shaded; unshaded; digit; loop; fence; zone; height | [c for c in grid if c > 1];
        [(a, b) for a, b in adjacent if a <= b]; network(shaded, apart(king))""",
}


def random_formula(random, kind="T", depth=3):
    simple, deeper = (" ".join(forms.split()).split("; ") for forms in FORMS[kind].split("|"))
    form = random.choice(
        deeper if depth > 2 or (depth > 0 and random.random() < 0.2 * (depth + 1)) else simple
    )
    first, *rest = form.split("@")
    return first + "".join(random_formula(random, part[0], depth - 1) + part[1:] for part in rest)
