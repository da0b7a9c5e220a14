"""UIMA XMI, as INCEpTION and WebAnno export it."""
