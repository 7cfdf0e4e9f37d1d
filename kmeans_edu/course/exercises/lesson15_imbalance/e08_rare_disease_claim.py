from kmeans_edu.course.exercise import Written

rare_disease_claim = Written(
    name="rare_disease_claim",
    title="Review a claim",
    question="""
    One patient in 50 has a disease. A report says: "k-means failed to find these patients, so we
    used CUSBoost, an improved k-means. It is 98% accurate, and on our test split its AUC is 0.91
    against AdaBoost's 0.90, so it is the better method." In a few sentences, say what is wrong, and
    what you would ask to see.
    """,
    rubric=[
        "Says that CUSBoost is a classifier, which needs known classes, and finds no clusters.",
        "Sets 98% beside the baseline of calling everyone healthy, which also scores 98%.",
        "Says that one split cannot settle a difference of 0.01, and asks for several folds.",
        "Asks for recall with precision or false alarms, on test rows that were not thinned.",
    ],
    hints=[
        "There are three claims: what CUSBoost is, the 98%, and the 0.91. Take them in turn.",
        "What does CUSBoost need that k-means does not? What would doing nothing score? How much "
        "did the AUC vary from fold to fold in the lesson?",
    ],
    answer="""
    CUSBoost is a classifier that uses k-means to thin the healthy patients. It was given the
    diagnoses, which k-means never had, so the two did different jobs. An accuracy of 98% is what
    calling everyone healthy would score. And with so few ill patients in one test split, a
    difference of 0.01 in AUC could easily be luck. I would ask for both methods, and random
    under-sampling, on the same stratified folds, with the result for each fold. I would also ask
    how many ill patients are caught, and with how many false alarms, on test rows that were not
    thinned.
    """,
)
