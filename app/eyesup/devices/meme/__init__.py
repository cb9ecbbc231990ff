"""The JINS MEME ES_R glasses, over Bluetooth or through their Data Logger."""
