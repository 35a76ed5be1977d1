OUTPUT(0, float, calls);
INPUT(1, float, price);
INPUT(2, float, strike);
INPUT(3, float, years);
VALUE(4) float rate;
VALUE(5) float volatility;

float normal(float x) {
    float t = 1 / (1 + 0.2316419 * abs(x));
    float series =
        t * (0.31938153 +
             t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
    float tail = 0.39894228 * exp(-0.5 * x * x) * series;
    return x > 0 ? 1 - tail : tail;
}

void main() {
    int i = ID.x;
    float spread = volatility * sqrt(years[i]);
    float d = (log(price[i] / strike[i]) + rate * years[i]) / spread + 0.5 * spread;
    calls[i] = price[i] * normal(d) - strike[i] * exp(-rate * years[i]) * normal(d - spread);
}
