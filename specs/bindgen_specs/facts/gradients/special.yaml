# Special functions, and random samples as functions of their parameters.
format: 1
helpers:
  # y / x, with its limit where both are 0.
  ratio_or(y, x, limit): SelectV2(x == 0, limit, DivNoNan(y, x))
  erf_slope(x): 1.1283791670955126 * Exp(-Square(x))
  gamma_density(a, x): Exp(Xlogy(a - 1, x) - x - Lgamma(a))
  standardized(x, mean, deviation): >-
    (Cast(x, DstT=double) - Cast(mean, DstT=double)) / Cast(deviation, DstT=double)
  # The normal mass between two points, times 2 or -2. `side` picks the tail that keeps its digits.
  normal_mass(a, b, side): Erfc(side * a * 0.7071067811865476) - Erfc(side * b * 0.7071067811865476)
overlay:
  Erf: {gradient: {x: grad.y * erf_slope(x)}}
  Erfc: {gradient: {x: -grad.y * erf_slope(x)}}
  Erfinv: {gradient: {x: grad.y / erf_slope(y)}}
  Ndtri: {gradient: {x: grad.y * 2.5066282746310002 * Exp(Square(y) * 0.5)}}
  Dawsn: {gradient: {x: grad.y * (1 - 2 * x * y)}}
  Expint: {gradient: {x: grad.y * Exp(x) / x}}
  FresnelCos: {gradient: {x: grad.y * Cos(1.5707963267948966 * Square(x))}}
  FresnelSin: {gradient: {x: grad.y * Sin(1.5707963267948966 * Square(x))}}
  Spence: {gradient: {x: "grad.y * ratio_or(Log(x), 1 - x, -1)"}}
  BesselI0: {gradient: {x: grad.y * BesselI1(x)}}
  BesselI0e: {gradient: {x: grad.y * (BesselI1e(x) - Sign(x) * y)}}
  BesselI1: {gradient: {x: "grad.y * (BesselI0(x) - ratio_or(y, x, 0.5))"}}
  BesselI1e: {gradient: {x: "grad.y * (BesselI0e(x) - Sign(x) * y - ratio_or(y, x, 0.5))"}}
  BesselJ0: {gradient: {x: -grad.y * BesselJ1(x)}}
  BesselJ1: {gradient: {x: "grad.y * (BesselJ0(x) - ratio_or(y, x, 0.5))"}}
  BesselK0: {gradient: {x: -grad.y * BesselK1(x)}}
  BesselK0e: {gradient: {x: grad.y * (y - BesselK1e(x))}}
  BesselK1: {gradient: {x: -grad.y * (BesselK0(x) + y / x)}}
  BesselK1e: {gradient: {x: grad.y * (y - y / x - BesselK0e(x))}}
  BesselY0: {gradient: {x: -grad.y * BesselY1(x)}}
  BesselY1: {gradient: {x: grad.y * (BesselY0(x) - y / x)}}
  Lgamma: {gradient: {x: grad.y * Digamma(x)}}
  Digamma: {gradient: {x: "grad.y * cast_like(Polygamma(1, widened(x)), x)"}}
  Polygamma:
    gradient:
      a: none  # the order is a whole number
      x: unbroadcast(grad.z * Polygamma(a + 1, x), x)
  Zeta:
    gradient:
      x: fail("Zeta has no gradient in x; pass x through StopGradient")
      q: -unbroadcast(grad.z * x * Zeta(x + 1, q), q)
  Igamma:
    gradient:
      a: unbroadcast(grad.z * IgammaGradA(a, x), a)
      x: unbroadcast(grad.z * gamma_density(a, x), x)
  Igammac:
    gradient:
      a: -unbroadcast(grad.z * IgammaGradA(a, x), a)
      x: -unbroadcast(grad.z * gamma_density(a, x), x)
  Betainc:
    gradient:
      a: fail("Betainc has no gradient in a; pass a through StopGradient")
      b: fail("Betainc has no gradient in b; pass b through StopGradient")
      x: >-
        unbroadcast(
          grad.z * Exp(
            Xlogy(a - 1, x) + Xlog1py(b - 1, -x) + Lgamma(a + b) - Lgamma(a) - Lgamma(b)), x)

  # A sample moves with its parameters so that its quantile stays the same.
  RandomGamma:
    gradient:
      ignores: [seed, seed2]
      alpha: &gamma_sample >-
        unbroadcast(
          grad.output * cast_like(RandomGammaGrad(widened(alpha), widened(output)), alpha), alpha)
  StatelessRandomGammaV2: {gradient: {alpha: *gamma_sample}}
  StatelessRandomGammaV3: {gradient: {alpha: *gamma_sample}}
  StatelessParameterizedTruncatedNormal:
    gradient:
      let:
        g: Cast(grad.output, DstT=double)
        z: standardized(output, means, stddevs)
        low: standardized(minvals, means, stddevs)
        high: standardized(maxvals, means, stddevs)
        side: SelectV2(low > 0, double(1), -1)
        mass: normal_mass(low, high, side)
        by_low: Exp((Square(z) - Square(low)) * 0.5) * normal_mass(z, high, side) / mass
        by_high: Exp((Square(z) - Square(high)) * 0.5) * normal_mass(low, z, side) / mass
      means: cast_like(unbroadcast(g * (1 - by_low - by_high), means), means)
      stddevs: >-
        cast_like(
          unbroadcast(g * (z - MulNoNan(low, by_low) - MulNoNan(high, by_high)), stddevs), means)
      minvals: cast_like(unbroadcast(g * by_low, minvals), means)
      maxvals: cast_like(unbroadcast(g * by_high, maxvals), means)
