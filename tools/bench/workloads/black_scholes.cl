/* The normal distribution function, by Abramowitz and Stegun's formula 26.2.17. */
float normal(float x) {
    float t = 1 / (1 + 0.2316419f * fabs(x));
    float series =
        t * (0.31938153f +
             t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
    float tail = 0.39894228f * exp(-0.5f * x * x) * series;
    return x > 0 ? 1 - tail : tail;
}

kernel void price_calls(global float *calls, global const float *price, global const float *strike,
                        global const float *years, float rate, float volatility) {
    int i = get_global_id(0);
    float spread = volatility * sqrt(years[i]);
    float d = (log(price[i] / strike[i]) + rate * years[i]) / spread + 0.5f * spread;
    calls[i] = price[i] * normal(d) - strike[i] * exp(-rate * years[i]) * normal(d - spread);
}
