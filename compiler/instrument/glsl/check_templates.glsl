// The checks, which `CheckHelpers` writes out for each size N from 2 to 4 that a stage needs. A
// scalar is passed twice over.
//
// A large pass inlines these thousands of times, and a driver's compile time grows with each call
// and branch that it has to flatten. So they have none: the words in capitals stand for the
// paragraphs that follow `shaderpack_` and that word. NOTE and JUDGE vanish unless the stage
// explains.

// Remembers the site and the operands a, b and c, if any component is `wrong`.
shaderpack_NOTE(
    uint key = any(wrong) ? site - shaderpack_trial.z : 0xFFFFFFFFu;
    shaderpack_site = min(shaderpack_site, key);
    shaderpack_a.xyzN = mix(shaderpack_a.xyzN, vecN(a), bvecN(key == 0u));
    shaderpack_b.xyzN = mix(shaderpack_b.xyzN, vecN(b), bvecN(key == 0u));
    shaderpack_c.xyzN = mix(shaderpack_c.xyzN, vecN(c), bvecN(key == 0u));
    shaderpack_wrong.xyzN = key == 0u ? wrong : shaderpack_wrong.xyzN;

// Blames the site for a `result` that is not finite though a and b are. An infinity stays one, as
// later code may rightly drop it.
shaderpack_JUDGE(
    uvecN given = max(floatBitsToUint(abs(a)), floatBitsToUint(abs(b)));
    bvecN wrong = bvecN(uvecN(greaterThanEqual(floatBitsToUint(abs(result)), uvecN(0x7F800000u))) &
                        uvecN(lessThan(given, uvecN(0x7F800000u))) | SOARS);
    float c = 0.0f;
    NOTE
    result = mix(result, vecN(1.0f), bvecN(uvecN(wrong) * uint(!(ARMED))));

// Of a quotient, where the trial asks.
shaderpack_SOARS(
    (uvecN(lessThan(abs(b), vecN(1e-3f))) & uvecN(greaterThan(abs(result), vecN(256.0f))) & shaderpack_trial.w >> 1u)

// For a fault that leaves no NaN to follow. Where `strays` is 1 the check gives another value, and
// the sum then shows whether that mattered.
shaderpack_STRAY(
    NOTE
    uvecN strays = uvecN(wrong) * uint(ARMED);
    shaderpack_is_spoilt |= uint(any(bvecN(strays)));
    strays *= uint(shaderpack_explains);

// Gives FUNCTION the same edges on every driver: a NaN stays one, and what is undefined becomes one.
vecN shaderpack_FUNCTION(vecN a, vecN b, uint site) {
    vecN nan = vecN(uintBitsToFloat(shaderpack_nan));
    vecN result = mix(mix(CALL, nan, UNDEFINED), nan,
                      greaterThan(floatBitsToUint(abs(a) + abs(b)), uvecN(0x7F800000u)));
    JUDGE
    return result;
}

// Compilers differ in how they fold a constant divisor of zero.
vecN shaderpack_divide(vecN a, vecN b, uint site) {
    vecN result = mix(a / b, a * uintBitsToFloat(shaderpack_infinity), equal(b, vecN(0.0f)));
    JUDGE
    return result;
}

vecN shaderpack_normalize(vecN a, vecN b, uint site) {
    float c = dot(a, a);
    bvecN wrong = bvecN(c == 0.0f);
    NOTE
    return a * mix(inversesqrt(c), uintBitsToFloat(shaderpack_nan * uint(ARMED)), c == 0.0f);
}

// Every driver clamps a NaN to the lower bound, and packs rely on it.
vecN shaderpack_clamp(vecN a, vecN b, vecN c, uint site) {
    bvecN is_nan = greaterThan(floatBitsToUint(abs(a)), uvecN(0x7F800000u));
    shaderpack_was_tolerated |= uint(any(is_nan));
    // Bounds that only rounding has crossed give the same on every driver.
    bvecN wrong = greaterThan(b, c + 1e-5f * abs(c));
    STRAY
    return mix(mix(min(max(a, b), c), b, bvecN(strays)), a, bvecN(uvecN(is_nan) * STRICT));
}

// Every driver takes edges that run downwards, too.
vecN shaderpack_smoothstep(vecN a, vecN b, vecN c, uint site) {
    shaderpack_was_tolerated |= uint(any(greaterThan(a, b)));
    bvecN wrong = bvecN(uvecN(equal(a, b)) | uvecN(greaterThan(a, b)) * STRICT);
    STRAY
    vecN t = clamp((c - a) / (b - a), 0.0f, 1.0f);
    return mix(t * t * (3.0f - 2.0f * t), vecN(0.37f), bvecN(strays));
}

gvecN shaderpack_quotient(gvecN a, gvecN b, uint site) {
    float c = 0.0f;
    bvecN wrong = equal(b, gvecN(0));
    STRAY
    return a / (b | gvecN(wrong)) + gvecN(strays);
}

uvecN shaderpack_modulo(uvecN a, uvecN b, uint site) {
    float c = 0.0f;
    bvecN wrong = equal(b, uvecN(0u));
    STRAY
    return a % max(b, 1u) + strays;
}

// For a negative operand, drivers differ only where something is left over.
ivecN shaderpack_remainder(ivecN a, ivecN b, uint site) {
    float c = 0.0f;
    ivecN divisor = max(abs(b), 1);
    ivecN left = abs(a) % divisor;
    bvecN wrong = bvecN(ivecN(equal(b, ivecN(0))) | ivecN(lessThan(a | b, ivecN(0))) * left);
    STRAY
    return left * sign(a) + ivecN(strays) * divisor;
}

// Of an array whose length is b. Many elements can be equal, so each pixel strays to another.
ivecN shaderpack_index(ivecN a, ivecN b, uint site) {
    float c = 0.0f;
    ivecN nearest = clamp(a, ivecN(0), b - 1);
    bvecN wrong = notEqual(a, nearest);
    STRAY
    ivecN other = (nearest + 1 + int(shaderpack_column) % max(b - 1, 1)) % max(b, 1);
    return nearest + ivecN(strays) * (other - nearest);
}

// How many texels a fetch is outside a texture of size b, if it is to give another value.
ivecN shaderpack_miss(ivecN a, ivecN b, uint site) {
    float c = 0.0f;
    ivecN outside = abs(a - clamp(a, ivecN(0), b - 1));
    bvecN wrong = bvecN(outside);
    STRAY
    return ivecN(strays) * outside;
}

// Of a store to an image of size b. A work group that starts inside may hang over its edge by c.
ivecN shaderpack_texel(ivecN a, ivecN b, ivecN c, uint site) {
    bvecN wrong = bvecN(uvecN(lessThan(a, ivecN(0))) | uvecN(greaterThanEqual(a - c, b)));
    STRAY
    shaderpack_sum += uint(any(bvecN(strays)));
    return a;
}

void shaderpack_discards(uint site) {
    float a = 0.0f, b = 0.0f, c = 0.0f;
    bvecN wrong = bvecN(true);
    STRAY
    shaderpack_sum += strays.x;
}

// From 2^20 on, a float moves in steps of an eighth or more, and from 2^24 it skips whole numbers.
vecN shaderpack_add(vecN a, vecN b, uint site) {
    float c = 0.0f;
    vecN small = mix(b, a, lessThan(abs(a), abs(b)));
    vecN large = max(abs(a), abs(b));
    vecN detail = mix(fract(small), small, greaterThan(large, vecN(16777216.0f)));
    bvecN wrong = bvecN(uvecN(bvecN(detail)) & uvecN(greaterThanEqual(large, vecN(1048576.0f))) &
                        uvecN(lessThan(floatBitsToUint(abs(a + b)), uvecN(0x7F800000u))));
    STRAY
    // Without the large part, later lines that only inherit the loss go right again.
    return mix(a + b, small, bvecN(strays));
}

// Of a function whose period is b.
vecN shaderpack_phase(vecN a, vecN b, uint site) {
    float c = 0.0f;
    bvecN wrong = lessThan(floatBitsToUint(abs(a / b)) - 0x49800000u, uvecN(0x7F800000u - 0x49800000u));
    STRAY
    return mix(a, 0.37f * b, bvecN(strays));
}

// Of an integer that is about to become a float.
ivecN shaderpack_whole(ivecN a, uint site) {
    float b = 0.0f, c = 0.0f;
    bvecN wrong = greaterThan(abs(a), ivecN(16777216));
    STRAY
    return a & (ivecN(strays) - 1 | 1023);
}

// What a NaN becomes as an integer or a texture coordinate is up to the GPU, and it can no longer be
// followed.
vecN shaderpack_converted(vecN a) {
    bvecN is_nan = greaterThan(floatBitsToUint(abs(a)), uvecN(0x7F800000u));
    shaderpack_is_spoilt |= uint(any(is_nan));
    return shaderpack_explains ? mix(a, vecN(0.37f), is_nan) : a;
}

gvecN shaderpack_stored(gvecN a) {
    for (int lane = 0; lane < N; lane++) shaderpack_store(a[lane]);
    return a;
}
