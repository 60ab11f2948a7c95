# A few examples of each label. Any label names will do; choose words that your reviews use often.
DISH: [pizza, burger, fries, tacos, ramen, dumplings, brisket, pancakes, salad, pad thai]

ASPECT:
  seeds: [service, staff, food, prices, portions, atmosphere, menu, server, music, parking]
  # Never learned or tagged under this label.
  reject: [place, restaurant]

SUBJECTIVE:
  positive: [delicious, friendly, great, fresh, amazing]
  negative: [bland, rude, slow, dry, overpriced]
