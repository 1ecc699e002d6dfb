# Our own rough estimates, for people who know the rules. The home page shows them.
fight-for-libya: 1 to 2 hours
harbour-blackout: Half a day
israel-hizbullah: A day
northern-passage: 3 hours
operation-unthinkable: 2 to 3 hours
six-day-war: 2 to 4 hours
strait-crisis: 1 hour
waterloo: 1 to 2 hours
