"""Results as people read them: terminal views, the dataset card and the HTML report."""
